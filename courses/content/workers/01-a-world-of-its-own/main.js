const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');

let sold = 0;

if (isMainThread) {
  sold += <<sold>>;
  globalThis.shop = 'open';

  const worker = new Worker(__filename, { workerData: <<tens>>0 });
  worker.on('message', (report) => {
    console.log(`worker sold ${report.sold}`);
    console.log(`worker shop ${report.shop}`);
    console.log(`main sold ${sold}`);
  });
  console.log('started');
} else {
  sold += workerData;
  parentPort.postMessage({ sold, shop: globalThis.shop });
}
