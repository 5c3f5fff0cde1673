const { workerData } = require('node:worker_threads');
const { translate } = require('./dictionary.js');

const { bell, port } = workerData;

port.on('message', async (word) => {
  port.postMessage(await translate(word));
  Atomics.store(bell, 0, 1);
  Atomics.notify(bell, 0);
});
