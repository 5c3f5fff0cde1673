const { Worker } = require('node:worker_threads');

exports.convert = (file, limitMs) =>
  new Promise((resolve, reject) => {
    const worker = new Worker(`${__dirname}/convert.js`, { workerData: file });
    const timer = setTimeout(() => {
      reject(new Error('<<late>>'));
      worker.terminate();
    }, limitMs);
    worker.on('message', resolve);
    worker.on('error', reject);
    worker.on('exit', () => {
      clearTimeout(timer);
      reject(new Error('<<gone>>'));
    });
  });
