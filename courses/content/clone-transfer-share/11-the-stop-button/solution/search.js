const { parentPort, workerData } = require('node:worker_threads');
const { searchRound } = require('./engine.js');

let done = 0;
while (done < workerData.rounds && Atomics.load(workerData.flag, 0) === 0) {
  searchRound();
  done++;
}
parentPort.postMessage(done);
