const { Worker } = require('node:worker_threads');

const worker = new Worker(`${__dirname}/render.js`);
worker.on('message', (text) => console.log(text));
worker.on('error', () => console.log('error'));
worker.on('exit', () => console.log('exit'));

console.log('started');
