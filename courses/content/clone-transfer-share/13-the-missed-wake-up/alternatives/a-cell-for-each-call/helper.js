const { workerData: port } = require('node:worker_threads');
const { translate } = require('./dictionary.js');

port.on('message', async ({ word, bell }) => {
  port.postMessage(await translate(word));
  Atomics.store(bell, 0, 1);
  Atomics.notify(bell, 0);
});
