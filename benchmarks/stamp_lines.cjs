// Preloaded into real Node: reports on stderr when each line was printed, in ms since the program began.
const { writeSync } = require('node:fs');

const { log } = console;
const start = process.hrtime.bigint();
const times = [];
const stamp = () => times.push(Number(process.hrtime.bigint() - start) / 1e6);

console.log = (...values) => {
  log(...values);
  stamp();
};
process.on('exit', () => writeSync(2, JSON.stringify(times)));
