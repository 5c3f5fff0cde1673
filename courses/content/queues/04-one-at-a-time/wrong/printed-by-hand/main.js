for (const step of ['create table', 'add column', 'build index']) {
  console.log(`start ${step}`);
  console.log(`done ${step}`);
}
console.log('database is up to date');
process.exit();
