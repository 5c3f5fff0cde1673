const { Worker } = require('node:worker_threads');

const scanAlone = (file) =>
  new Promise((resolve, reject) => {
    const worker = new Worker(`${__dirname}/scanner.js`);
    let verdict, failure;
    worker.on('message', (message) => {
      verdict = message.verdict;
      if (verdict) worker.terminate();
    });
    worker.on('error', (error) => (failure = error));
    worker.on('exit', () => (verdict ? resolve(verdict) : reject(failure)));
    worker.postMessage(file);
  });

let last = Promise.resolve();

exports.scan = (file) => {
  const scanned = last.then(() => scanAlone(file));
  last = scanned.catch(() => {});
  return scanned;
};

exports.stop = () => {};
