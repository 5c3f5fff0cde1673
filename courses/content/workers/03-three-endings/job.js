const { parentPort, workerData: job } = require('node:worker_threads');

if (job === 'quit') {
  parentPort.postMessage('bye');
  process.exit(<<code>>);
  parentPort.postMessage('gone');
}

if (job === 'crash') throw new Error('oops');

if (job === 'listen') {
  process.on('exit', () => parentPort.postMessage('tidying'));
  parentPort.on('message', () => {});
  parentPort.postMessage('ready');
}
