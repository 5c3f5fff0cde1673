const { pbkdf2 } = require('node:crypto');
const { parentPort } = require('node:worker_threads');

for (const rounds of [300_000, 400_000, 500_000, 600_000]) {
  pbkdf2('secret', 'salt', rounds, 32, 'sha256', () => {});
}
parentPort.postMessage('hashing');
