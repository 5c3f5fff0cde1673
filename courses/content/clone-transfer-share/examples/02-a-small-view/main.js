const { Worker } = require('node:worker_threads');

const worker = new Worker(`${__dirname}/reader.js`);
worker.on('message', (report) => console.log(report));

const photo = new Uint8Array(1_000_000);
worker.postMessage(photo.subarray(0, 8));
