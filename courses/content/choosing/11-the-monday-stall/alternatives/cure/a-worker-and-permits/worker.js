const { parentPort, workerData } = require('node:worker_threads');

parentPort.postMessage(require('./model.js')(workerData));
