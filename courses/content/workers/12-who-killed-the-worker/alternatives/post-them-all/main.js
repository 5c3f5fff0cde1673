const { Worker } = require('node:worker_threads');

const unanswered = [];
let worker = null;

function hire() {
  let failure;
  let last;
  worker = new Worker(`${__dirname}/scanner.js`);
  for (const { file } of unanswered) worker.postMessage(file);
  worker.on('message', (message) => {
    last = message;
    if ('verdict' in message) unanswered.shift().resolve(message.verdict);
  });
  worker.on('error', (error) => (failure = error));
  worker.on('exit', () => {
    worker = null;
    if (last?.<<signal>>) unanswered.shift().reject(failure);
    if (unanswered.length > 0) hire();
  });
}

exports.scan = (file) =>
  new Promise((resolve, reject) => {
    unanswered.push({ file, resolve, reject });
    if (worker) worker.postMessage(file);
    else hire();
  });

exports.stop = () => worker?.terminate();
