const { parentPort } = require('node:worker_threads');
const Invoice = require('./invoice.js');

parentPort.once('message', (invoice) => {
  Object.setPrototypeOf(invoice, Invoice.prototype);
  invoice.tax = (invoice.subtotal() * <<rate>>) / 100;
  parentPort.postMessage(invoice);
});
