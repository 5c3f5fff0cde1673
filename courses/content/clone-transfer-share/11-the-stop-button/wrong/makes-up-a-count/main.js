const { Worker } = require('node:worker_threads');

exports.think = (rounds) => {
  const worker = new Worker(`${__dirname}/search.js`, { workerData: { rounds } });
  return {
    result: new Promise((resolve) => {
      worker.once('message', resolve).once('exit', () => resolve(0));
    }),
    stop: () => worker.terminate(),
  };
};
