const { once } = require('node:events');
const { Worker } = require('node:worker_threads');

exports.invert = async ({ buffer }) => {
  const worker = new Worker(`${__dirname}/filter.js`, { workerData: buffer, transferList: [buffer] });
  const [result] = await once(worker, 'message');
  return new Uint8Array(result);
};
