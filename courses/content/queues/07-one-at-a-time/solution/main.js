const { apply } = require('./database.js');

async function migrate(steps) {
  for (const step of steps) {
    await apply(step);
  }
}

migrate(['create table', 'add column', 'build index']).then(() => {
  console.log('database is up to date');
});
