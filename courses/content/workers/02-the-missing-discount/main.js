const { Worker } = require('node:worker_threads');

exports.priceBasket = (prices) =>
  new Promise((resolve, reject) => {
    const worker = new Worker(`${__dirname}/total.js`, { workerData: { prices } });
    worker.once('message', resolve).once('error', reject);
  });
