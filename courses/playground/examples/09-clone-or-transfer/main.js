const { Worker } = require("node:worker_threads");

const worker = new Worker("./worker.js");
worker.on("message", (size) => console.log("worker has", size));

worker.on("online", () => {
  const pixels = new ArrayBuffer(40_000_000);
  worker.postMessage(pixels);
  console.log("main has", pixels.byteLength);
});
