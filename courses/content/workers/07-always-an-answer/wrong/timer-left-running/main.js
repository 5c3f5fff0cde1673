const { Worker } = require('node:worker_threads');

exports.convert = (file, limitMs) =>
  new Promise((resolve, reject) => {
    const worker = new Worker(`${__dirname}/convert.js`, { workerData: file });
    setTimeout(() => {
      reject(new Error('<<late>>'));
      worker.terminate();
    }, limitMs);
    worker.on('message', resolve);
    worker.on('error', reject);
    worker.on('exit', () => {
      reject(new Error('<<gone>>'));
    });
  });
