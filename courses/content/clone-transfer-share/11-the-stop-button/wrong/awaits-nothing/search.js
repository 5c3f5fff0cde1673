const { parentPort, workerData } = require('node:worker_threads');
const { searchRound } = require('./engine.js');

let stopped = false;
parentPort.once('message', () => (stopped = true));

async function search() {
  let done = 0;
  while (done < workerData.rounds && !stopped) {
    searchRound();
    done++;
    await Promise.resolve();
  }
  parentPort.postMessage(done);
  parentPort.unref();
}

search();
