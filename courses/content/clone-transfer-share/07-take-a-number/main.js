const { Worker } = require('node:worker_threads');

const next = new Int32Array(new SharedArrayBuffer(4));
next[0] = <<first>>;

const worker = new Worker(`${__dirname}/customer.js`, { workerData: next });

worker.once('message', () => {
  const first = next[0]++;
  const second = next[0]++;
  worker.once('message', (theirs) => {
    for (const line of [first, second, theirs, next[0]]) console.log(line);
  });
});
