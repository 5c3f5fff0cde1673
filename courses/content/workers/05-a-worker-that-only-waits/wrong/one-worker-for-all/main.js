const { once } = require('node:events');
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
const { <<call>> } = require('./stock.js');

if (isMainThread) {
  exports.stockOf = async (items) => {
    const [counts] = await once(new Worker(__filename, { workerData: items }), 'message');
    return counts;
  };
} else {
  Promise.all(workerData.map(<<call>>)).then((counts) => parentPort.postMessage(counts));
}
