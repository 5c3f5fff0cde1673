const { apply } = require('./database.js');

async function migrate(steps) {
  await Promise.all(steps.map((step) => apply(step)));
}

migrate(['create table', 'add column', 'build index']).then(() => {
  console.log('database is up to date');
});
