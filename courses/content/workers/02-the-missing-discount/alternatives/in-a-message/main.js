const { once } = require('node:events');
const { Worker } = require('node:worker_threads');
const settings = require('./settings.js');

exports.priceBasket = async (prices) => {
  const worker = new Worker(`${__dirname}/total.js`);
  worker.postMessage({ prices, settings });
  const [total] = await once(worker, 'message');
  return total;
};
