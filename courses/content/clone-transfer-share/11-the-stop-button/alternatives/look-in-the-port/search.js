const { parentPort, receiveMessageOnPort, workerData } = require('node:worker_threads');
const { searchRound } = require('./engine.js');

let done = 0;
while (done < workerData.rounds && !receiveMessageOnPort(parentPort)) {
  searchRound();
  done++;
}
parentPort.postMessage(done);
