const { Worker } = require('node:worker_threads');

exports.convert = (file, limitMs) =>
  new Promise((resolve, reject) => {
    const worker = new Worker(`${__dirname}/convert.js`, { workerData: file });
    worker.on('message', resolve);
  });
