const { parentPort, workerData: cell } = require("node:worker_threads");

Atomics.wait(cell, 0, 0);
parentPort.postMessage(Atomics.load(cell, 0));
