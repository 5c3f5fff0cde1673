const { once } = require('node:events');
const { Worker } = require('node:worker_threads');

exports.addTax = async (invoice) => {
  const worker = new Worker(`${__dirname}/tax.js`);
  worker.postMessage(invoice);
  const [tax] = await once(worker, 'message');
  invoice.tax = tax;
};
