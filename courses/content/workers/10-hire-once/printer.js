const { parentPort } = require('node:worker_threads');

// Stands for laying out the pages. An effort of 39 takes about 400 ms.
const layOut = (n) => (n < 2 ? n : layOut(n - 1) + layOut(n - 2));

parentPort.on('message', ({ name, effort }) => {
  layOut(effort);
  parentPort.postMessage(`${name} printed`);
});
