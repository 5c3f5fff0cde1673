const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
const settings = require('./settings.js');

if (isMainThread) {
  exports.priceBasket = (prices) =>
    new Promise((resolve, reject) => {
      const worker = new Worker(__filename, { workerData: prices });
      worker.once('message', resolve).once('error', reject);
    });
} else {
  const sum = workerData.reduce((a, b) => a + b, 0);
  parentPort.postMessage((sum * (100 - settings.<<offer>>)) / 100);
}
