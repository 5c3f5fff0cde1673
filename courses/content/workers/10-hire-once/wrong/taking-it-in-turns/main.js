const { Worker } = require('node:worker_threads');

exports.createPool = (size) => {
  const desks = Array.from({ length: size }, () => {
    const desk = { worker: new Worker(`${__dirname}/printer.js`), resolvers: [] };
    desk.worker.on('message', (answer) => desk.resolvers.shift()(answer));
    return desk;
  });
  const answers = [];
  let closed = false;

  return {
    async run(job) {
      if (closed) throw new Error('<<refusal>>');
      const { worker, resolvers } = desks[answers.length % size];
      worker.postMessage(job);
      answers.push(new Promise((resolve) => resolvers.push(resolve)));
      return answers.at(-1);
    },

    async <<stop>>() {
      closed = true;
      await Promise.all(answers);
      await Promise.all(desks.map(({ worker }) => worker.terminate()));
    },
  };
};
