const { setTimeout: sleep } = require('node:timers/promises');

const DURATION_MS = { 'create table': 250, 'add column': 50, 'build index': 150 };

exports.apply = async function apply(step) {
  console.log(`start ${step}`);
  await sleep(DURATION_MS[step]);
  console.log(`done ${step}`);
};
