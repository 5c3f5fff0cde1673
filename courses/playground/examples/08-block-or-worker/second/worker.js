const { parentPort } = require("node:worker_threads");
const fib = require("./fib.js");

parentPort.postMessage(fib(37));
