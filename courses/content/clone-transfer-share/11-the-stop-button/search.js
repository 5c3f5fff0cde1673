const { parentPort, workerData } = require('node:worker_threads');
const { searchRound } = require('./engine.js');

let stopped = false;
parentPort.once('message', () => (stopped = true));

let done = 0;
while (done < workerData.rounds && !stopped) {
  searchRound();
  done++;
}
parentPort.postMessage(done);
parentPort.unref();
