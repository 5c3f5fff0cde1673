const { once } = require('node:events');
const { Worker } = require('node:worker_threads');

exports.invert = async ({ buffer }) => {
  const options = { workerData: buffer, transferList: [buffer] };
  const worker = new Worker(`${__dirname}/filter.js`, options);
  const [result] = await once(worker, 'message');
  return new Uint8Array(result);
};
