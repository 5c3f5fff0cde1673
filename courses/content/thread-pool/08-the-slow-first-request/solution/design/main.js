const { deriveKey } = require('./keys.js');

const derive = (name) => deriveKey(name, <<rounds>>);

exports.warmUp = async (names) => {
  const pending = [...names];
  const lane = async () => {
    while (pending.length > 0) await derive(pending.shift());
  };
  await Promise.all([lane(), lane(), lane()]);
};
