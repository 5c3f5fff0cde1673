const { deriveKey } = require('./keys.js');

const derive = (name) => deriveKey(name, 1);

exports.warmUp = async (names) => {
  await Promise.all(names.map(derive));
};
