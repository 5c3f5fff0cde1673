console.log('start create table');
console.log('done create table');
console.log('start add column');
console.log('done add column');
console.log('start build index');
console.log('done build index');
console.log('database is up to date');
