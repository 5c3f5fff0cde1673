const { once } = require('node:events');
const { Worker } = require('node:worker_threads');

const START = <<start>>;
const SIZE = <<size>>;

exports.identify = async (file) => {
  const worker = new Worker(`${__dirname}/sniff.js`);
  const header = new Uint8Array(file.subarray(START, START + SIZE));
  worker.postMessage(header);
  const [kind] = await once(worker, 'message');
  return kind;
};
