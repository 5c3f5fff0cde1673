const { parentPort, workerData } = require('node:worker_threads');
const settings = require('./settings.js');

const sum = workerData.prices.reduce((a, b) => a + b, 0);
parentPort.postMessage((sum * (100 - settings.<<offer>>)) / 100);
