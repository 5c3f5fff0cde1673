const { Worker } = require('node:worker_threads');

const waiting = [];
let worker = null;
let current = null;

function hire() {
  let failure;
  worker = new Worker(`${__dirname}/scanner.js`);
  worker.on('message', (message) => {
    if (message.<<signal>>) {
      current.seen = true;
      return;
    }
    current.resolve(message.verdict);
    current = null;
    dispatch();
  });
  worker.on('error', (error) => (failure = error));
  worker.on('exit', () => {
    if (current?.seen) current.reject(failure);
    else if (current) waiting.unshift(current);
    worker = current = null;
    dispatch();
  });
}

function dispatch() {
  if (current || waiting.length === 0) return;
  if (!worker) hire();
  current = waiting.shift();
  worker.postMessage(current.file);
}

exports.scan = (file) =>
  new Promise((resolve, reject) => {
    waiting.push({ file, resolve, reject });
    dispatch();
  });

exports.stop = () => worker?.terminate();
