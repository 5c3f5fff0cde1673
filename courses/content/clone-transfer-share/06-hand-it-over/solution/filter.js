const { parentPort } = require('node:worker_threads');

parentPort.once('message', (frame) => {
  frame[0] = 255 - frame[0];
  parentPort.postMessage(frame, [frame.buffer]);
});
