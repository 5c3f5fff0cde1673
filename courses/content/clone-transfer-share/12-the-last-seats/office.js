const { Worker, isMainThread, workerData } = require('node:worker_threads');
const { reserve } = require('./main.js');

function sell(hall, parties) {
  const seated = parties.split(' ').map(Number).filter((party) => reserve(hall, party));
  return seated.reduce((a, b) => a + b, 0);
}

if (isMainThread) {
  const hall = new Int32Array(new SharedArrayBuffer(8));
  hall[0] = <<house.seats>>;
  let ours;
  new Worker(__filename, { workerData: hall })
    .on('online', () => (ours = sell(hall, process.env.OURS)))
    .on('exit', (theirs) => console.log(`${ours + theirs} sold, ${hall[0]} free`));
} else {
  process.exitCode = sell(workerData, process.env.THEIRS); // reports the seats sold
}
