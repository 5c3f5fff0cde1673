const { Worker } = require('node:worker_threads');

exports.addTax = (invoice) =>
  new Promise((resolve, reject) => {
    const worker = new Worker(`${__dirname}/tax.js`, { workerData: invoice.subtotal() });
    worker.once('error', reject);
    worker.once('message', (changes) => resolve(Object.assign(invoice, changes)));
  });
