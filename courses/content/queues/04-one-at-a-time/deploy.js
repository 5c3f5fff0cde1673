const { setTimeout: sleep } = require('node:timers/promises');
const { migrate } = require('./main.js');

const DURATION_MS = { 'create table': 10, 'add column': 70, 'build index': 130 };
let idle;

async function apply(step) {
  clearTimeout(idle);
  console.log(`start ${step}`);
  await sleep(DURATION_MS[step]);
  console.log(`done ${step}`);
  idle = setTimeout(() => console.log('the database sits idle'), 30);
}

migrate(Object.keys(DURATION_MS), apply).then(() => {
  clearTimeout(idle);
  console.log('database is up to date');
});
