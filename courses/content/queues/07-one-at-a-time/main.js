const { apply } = require('./database.js');

async function migrate(steps) {
  steps.forEach(async (step) => {
    await apply(step);
  });
}

migrate(['create table', 'add column', 'build index']).then(() => {
  console.log('database is up to date');
});
