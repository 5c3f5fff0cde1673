const { stat } = require('node:fs');
const { Worker } = require('node:worker_threads');

new Worker(`${__dirname}/hasher.js`).on('message', () => {
  console.log('stat asked');
  stat(__filename, () => console.log('stat answered'));
});
