const { Worker, isMainThread, parentPort } = require('node:worker_threads');

let visits = 0;

if (isMainThread) {
  visits += 100;
  new Worker(__filename).on('message', (theirs) => {
    console.log('worker counted', theirs);
    console.log('main counted', visits);
  });
} else {
  visits += 1;
  parentPort.postMessage(visits);
}
