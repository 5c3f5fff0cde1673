const { Worker } = require('node:worker_threads');
const settings = require('./settings.js');

exports.priceBasket = (prices) =>
  new Promise((resolve, reject) => {
    const workerData = { prices, percent: settings.<<offer>> };
    const worker = new Worker(`${__dirname}/total.js`, { workerData });
    worker.once('message', resolve).once('error', reject);
  });
