const { setTimeout: sleep } = require('node:timers/promises');
const { migrate } = require('./main.js');

const DURATION_MS = { 'create table': 10, 'add column': 70, 'build index': 130 };

async function apply(step) {
  console.log(`start ${step}`);
  await sleep(DURATION_MS[step]);
  console.log(`done ${step}`);
}

migrate(Object.keys(DURATION_MS), apply).then(() => {
  console.log('database is up to date');
});
