const { Worker } = require('node:worker_threads');

const waiting = [];
let worker = null;
let current = null;

function hire() {
  worker = new Worker(`${__dirname}/scanner.js`);
  worker.on('message', (message) => {
    if (!message.verdict) return;
    current.resolve(message.verdict);
    current = null;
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
