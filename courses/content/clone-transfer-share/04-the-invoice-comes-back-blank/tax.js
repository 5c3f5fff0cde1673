const { parentPort } = require('node:worker_threads');

parentPort.once('message', (invoice) => {
  invoice.tax = (invoice.subtotal() * <<rate>>) / 100;
  parentPort.postMessage('done');
});
