process.env.UV_THREADPOOL_SIZE = 16;
const { deriveKey } = require('./keys.js');

const derive = (name) => deriveKey(name, <<rounds>>);

exports.warmUp = async (names) => {
  await Promise.all(names.map(derive));
};
