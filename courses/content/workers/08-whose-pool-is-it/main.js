const { pbkdf2 } = require('node:crypto');
const { stat } = require('node:fs');
const { Worker } = require('node:worker_threads');

new Worker(`${__dirname}/rehash.js`, { env: { UV_THREADPOOL_SIZE: '8' } });

setTimeout(() => {
  pbkdf2('ada', 'salt', <<ada>>_000, 32, 'sha256', () => {});
  pbkdf2('bob', 'salt', <<bob>>_000, 32, 'sha256', () => {});
  stat(__filename, () => console.log('page served'));
}, 50);
