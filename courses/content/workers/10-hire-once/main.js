const { once } = require('node:events');
const { Worker } = require('node:worker_threads');

exports.createPool = (size) => ({
  async run(job) {
    const worker = new Worker(`${__dirname}/printer.js`);
    worker.postMessage(job);
    const [answer] = await once(worker, 'message');
    await worker.terminate();
    return answer;
  },

  async <<stop>>() {},
});
