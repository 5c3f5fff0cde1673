const { deriveKey } = require('./keys.js');

const derive = (name) => deriveKey(name, <<rounds>>);

exports.warmUp = async (names) => {
  const half = Math.ceil(names.length / 2);
  await Promise.all(names.slice(0, half).map(derive));
  await Promise.all(names.slice(half).map(derive));
};
