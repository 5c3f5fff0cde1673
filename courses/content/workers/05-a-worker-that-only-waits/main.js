const { once } = require('node:events');
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
const { <<call>> } = require('./stock.js');

if (isMainThread) {
  exports.stockOf = async (items) => {
    const worker = new Worker(__filename);
    const counts = [];
    for (const item of items) {
      worker.postMessage(item);
      const [count] = await once(worker, 'message');
      counts.push(count);
    }
    await worker.terminate();
    return counts;
  };
} else {
  parentPort.on('message', async (item) => parentPort.postMessage(await <<call>>(item)));
}
