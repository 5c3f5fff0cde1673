const { once } = require('node:events');
const { Worker } = require('node:worker_threads');

exports.addTax = async (invoice) => {
  const worker = new Worker(`${__dirname}/tax.js`);
  worker.postMessage({ ...invoice, subtotal: invoice.subtotal });
  await once(worker, 'message');
};
