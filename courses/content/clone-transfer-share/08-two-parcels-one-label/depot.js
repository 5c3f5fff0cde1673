const threads = require('node:worker_threads');
const { nextLabel } = require('./main.js');

if (threads.isMainThread) {
  const counter = new Int32Array(new SharedArrayBuffer(4));
  counter[0] = 100;
  const { port1, port2: tray } = new threads.MessageChannel();
  const options = { workerData: { counter, tray }, transferList: [tray] };
  const labels = [];
  new threads.Worker(__filename, options)
    .on('online', () => labels.push(nextLabel(counter)))
    .on('exit', () => {
      labels.push(threads.receiveMessageOnPort(port1).message);
      console.log(`labels ${labels.sort().join(' ')}, counter ${counter[0]}`);
    });
} else {
  const { counter, tray } = threads.workerData;
  tray.postMessage(nextLabel(counter));
}
