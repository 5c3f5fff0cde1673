const { Worker } = require('node:worker_threads');

exports.createPool = (size) => {
  const hire = () => new Worker(`${__dirname}/printer.js`);
  const workers = Array.from({ length: size }, hire);
  const idle = [...workers];
  const waiting = [];
  const unfinished = new Set();
  let closed = false;

  function dispatch() {
    while (idle.length > 0 && waiting.length > 0) {
      const worker = idle.shift();
      const { job, resolve } = waiting.shift();
      worker.once('message', (answer) => {
        resolve(answer);
        idle.push(worker);
        dispatch();
      });
      worker.postMessage(job);
    }
  }

  return {
    run(job) {
      if (closed) return Promise.reject(new Error('<<refusal>>'));
      const answer = new Promise((resolve) => waiting.push({ job, resolve }));
      unfinished.add(answer);
      dispatch();
      return answer.finally(() => unfinished.delete(answer));
    },

    async <<stop>>() {
      closed = true;
      await Promise.all(workers.map((worker) => worker.terminate()));
    },
  };
};
