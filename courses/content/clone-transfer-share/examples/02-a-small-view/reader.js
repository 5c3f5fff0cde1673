const { parentPort } = require('node:worker_threads');

parentPort.once('message', (view) => {
  parentPort.postMessage(`${view.length} of ${view.buffer.byteLength} bytes`);
});
