const { once } = require('node:events');
const { Worker } = require('node:worker_threads');

async function main() {
  const worker = new Worker(`${__dirname}/square.js`);
  for (const n of [2, 3, 4]) {
    worker.postMessage(n);
    const [square] = await once(worker, 'message');
    console.log(square);
  }
  await worker.terminate();
}

main();
