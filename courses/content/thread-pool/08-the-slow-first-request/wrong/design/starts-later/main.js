const { setTimeout: sleep } = require('node:timers/promises');
const { deriveKey } = require('./keys.js');

const derive = (name) => deriveKey(name, <<rounds>>);

exports.warmUp = async (names) => {
  await sleep(50);
  await Promise.all(names.map(derive));
};
