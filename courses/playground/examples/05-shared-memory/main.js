const { Worker } = require("node:worker_threads");

const cell = new Int32Array(new SharedArrayBuffer(4));
const worker = new Worker("./sleeper.js", { workerData: cell });
worker.on("message", (value) => console.log("worker saw", value));

setTimeout(() => {
  Atomics.store(cell, 0, 42);
  Atomics.notify(cell, 0);
}, 80);
