const { parentPort } = require("node:worker_threads");

parentPort.once("message", (pixels) => {
  parentPort.postMessage(pixels.byteLength);
});
