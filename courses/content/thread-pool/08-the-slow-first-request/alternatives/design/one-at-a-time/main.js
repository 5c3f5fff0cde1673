const { deriveKey } = require('./keys.js');

const derive = (name) => deriveKey(name, <<rounds>>);

exports.warmUp = async (names) => {
  for (const name of names) await derive(name);
};
