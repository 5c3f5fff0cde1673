const { Worker, isMainThread, workerData } = require('node:worker_threads');

if (isMainThread) {
  const count = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(__filename, { workerData: count });
  worker.on('online', () => count[0]++);
  worker.on('exit', () => console.log('total', count[0]));
} else {
  workerData[0]++;
}
