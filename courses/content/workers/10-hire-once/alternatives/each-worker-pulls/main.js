const { EventEmitter, once } = require('node:events');
const { Worker } = require('node:worker_threads');

exports.createPool = (size) => {
  const bell = new EventEmitter().setMaxListeners(size);
  const waiting = [];
  let closed = false;

  async function shift() {
    const worker = new Worker(`${__dirname}/printer.js`);
    while (waiting.length > 0 || !closed) {
      const next = waiting.shift();
      if (next) {
        worker.postMessage(next.job);
        const [answer] = await once(worker, 'message');
        next.resolve(answer);
      } else {
        await once(bell, 'ring');
      }
    }
    await worker.terminate();
  }

  const shifts = Array.from({ length: size }, shift);

  return {
    async run(job) {
      if (closed) throw new Error('<<refusal>>');
      const { promise, resolve } = Promise.withResolvers();
      waiting.push({ job, resolve });
      bell.emit('ring');
      return promise;
    },

    async <<stop>>() {
      closed = true;
      bell.emit('ring');
      await Promise.all(shifts);
    },
  };
};
