const { Worker } = require('node:worker_threads');

exports.createPool = (size) => {
  const waiting = [];
  const answers = [];
  let busy = 0;
  let closed = false;

  function dispatch() {
    if (busy === size || waiting.length === 0) return;
    const { job, resolve } = waiting.shift();
    const worker = new Worker(`${__dirname}/printer.js`);
    busy++;
    worker.postMessage(job);
    worker.once('message', (answer) => {
      worker.terminate();
      resolve(answer);
      busy--;
      dispatch();
    });
  }

  return {
    async run(job) {
      if (closed) throw new Error('<<refusal>>');
      answers.push(new Promise((resolve) => waiting.push({ job, resolve })));
      dispatch();
      return answers.at(-1);
    },

    async <<stop>>() {
      closed = true;
      await Promise.all(answers);
    },
  };
};
