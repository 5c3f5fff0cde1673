const { setImmediate: nextTurn } = require('node:timers/promises');
const { parentPort, workerData } = require('node:worker_threads');
const { searchRound } = require('./engine.js');

let stopped = false;
parentPort.once('message', () => (stopped = true));

async function search() {
  let done = 0;
  while (done < workerData.rounds && !stopped) {
    searchRound();
    done++;
    await nextTurn();
  }
  parentPort.postMessage(done);
  parentPort.unref();
}

search();
