const { pbkdf2 } = require('node:crypto');
const { promisify } = require('node:util');
const { parentPort, workerData: passwords } = require('node:worker_threads');

async function hash(password) {
  const key = await promisify(pbkdf2)(password, 'salt', <<rounds>>, 8, 'sha512');
  return key.toString('hex');
}

setTimeout(async () => {
  parentPort.postMessage(await Promise.all(passwords.map(hash)));
}, 1200);
