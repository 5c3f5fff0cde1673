const { once } = require('node:events');
const { Worker } = require('node:worker_threads');

exports.convert = async (file, limitMs) => {
  const worker = new Worker(`${__dirname}/convert.js`, { workerData: file });
  const signal = AbortSignal.timeout(limitMs);
  const results = [];
  worker.on('message', (result) => results.push(result));
  try {
    await once(worker, 'exit', { signal });
  } catch (error) {
    await worker.terminate();
    throw signal.aborted ? new Error('<<late>>') : error;
  }
  if (results.length === 0) throw new Error('<<gone>>');
  return results[0];
};
