const { Worker } = require("node:worker_threads");

const heart = setInterval(() => console.log("beat"), 50);
setTimeout(() => clearInterval(heart), 330);

setTimeout(() => {
  new Worker("./worker.js").on("message", console.log);
}, 75);
