const { parentPort } = require('node:worker_threads');
const Invoice = require('./invoice.js');

parentPort.once('message', ({ lines }) => {
  const invoice = new Invoice(lines);
  parentPort.postMessage((invoice.subtotal() * <<rate>>) / 100);
});
