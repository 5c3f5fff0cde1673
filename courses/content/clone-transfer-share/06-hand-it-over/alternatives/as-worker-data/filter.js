const { parentPort, workerData } = require('node:worker_threads');

new Uint8Array(workerData)[0] ^= 255;
parentPort.postMessage(workerData, [workerData]);
