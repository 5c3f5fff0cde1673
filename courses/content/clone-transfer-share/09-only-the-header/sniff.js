const { parentPort } = require('node:worker_threads');

parentPort.once('message', (header) => {
  const sum = header.reduce((a, b) => a + b, 0);
  parentPort.postMessage(`${header.length} bytes, type ${sum}`);
});
