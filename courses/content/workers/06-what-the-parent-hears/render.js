const { parentPort } = require('node:worker_threads');

parentPort.postMessage('page 1');
parentPort.postMessage('page 2');
throw new Error('page 3 is damaged');
