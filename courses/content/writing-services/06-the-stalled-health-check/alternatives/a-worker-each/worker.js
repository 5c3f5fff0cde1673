const { parentPort, workerData } = require('node:worker_threads');
const quote = require('./quote.js');

parentPort.postMessage(quote(workerData));
