const { parentPort } = require('node:worker_threads');

parentPort.once('message', ({ prices, settings }) => {
  const sum = prices.reduce((a, b) => a + b, 0);
  parentPort.postMessage((sum * (100 - settings.<<offer>>)) / 100);
});
