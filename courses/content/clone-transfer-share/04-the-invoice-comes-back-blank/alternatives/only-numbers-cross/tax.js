const { parentPort, workerData: subtotal } = require('node:worker_threads');

parentPort.postMessage({ tax: (subtotal / 100) * <<rate>> });
