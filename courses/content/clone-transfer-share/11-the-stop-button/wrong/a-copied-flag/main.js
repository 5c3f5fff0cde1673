const { Worker } = require('node:worker_threads');

exports.think = (rounds) => {
  const flag = new Int32Array(1);
  const worker = new Worker(`${__dirname}/search.js`, { workerData: { rounds, flag } });
  return {
    result: new Promise((resolve) => worker.once('message', resolve)),
    stop: () => Atomics.store(flag, 0, 1),
  };
};
