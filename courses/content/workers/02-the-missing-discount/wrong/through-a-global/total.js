const { parentPort, workerData } = require('node:worker_threads');

const sum = workerData.prices.reduce((a, b) => a + b, 0);
parentPort.postMessage((sum * (100 - globalThis.percent)) / 100);
