const { parentPort, workerData: file } = require('node:worker_threads');

if (file === 'empty') process.exit(0);
if (file === 'broken') throw new Error('bad header');
if (file === 'endless') while (true);

parentPort.postMessage('converted');
