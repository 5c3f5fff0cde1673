const { parentPort } = require('node:worker_threads');

parentPort.once('message', (order) => {
  order.items.push('bread');
  parentPort.postMessage(order);
});
