const { apply } = require('./database.js');

function migrate(steps) {
  return steps.reduce((previous, step) => previous.then(() => apply(step)), Promise.resolve());
}

migrate(['create table', 'add column', 'build index']).then(() => {
  console.log('database is up to date');
});
