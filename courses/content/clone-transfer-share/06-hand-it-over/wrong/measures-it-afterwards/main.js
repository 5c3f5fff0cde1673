const { Worker } = require('node:worker_threads');

exports.invert = (frame) =>
  new Promise((resolve, reject) => {
    const worker = new Worker(`${__dirname}/filter.js`);
    worker.once('message', (result) => resolve(result.subarray(0, frame.length)));
    worker.once('error', reject);
    worker.postMessage(frame, [frame.buffer]);
  });
