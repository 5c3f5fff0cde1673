const { parentPort, workerData: next } = require('node:worker_threads');

parentPort.postMessage('here I come');
parentPort.postMessage(next[0]++);
