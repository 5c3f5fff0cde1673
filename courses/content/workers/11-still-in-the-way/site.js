const { stat } = require('node:fs/promises');
const { setTimeout: sleep } = require('node:timers/promises');
const { Worker } = require('node:worker_threads');

let keys;
const hasher = new Worker(`${__dirname}/hasher.js`, { workerData: ['plum', 'pear'] });
hasher.once('message', (answer) => (keys = answer));

// Stands for visitors, whose pages need a file.
async function servePages() {
  for (let visit = 0; visit < 30 && !keys; visit++) {
    await sleep(12);
    await stat(__filename);
  }
}

servePages();
hasher.once('exit', () => console.log(keys.join(' ')));
