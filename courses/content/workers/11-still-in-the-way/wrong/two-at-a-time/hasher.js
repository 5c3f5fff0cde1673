const { pbkdf2 } = require('node:crypto');
const { promisify } = require('node:util');
const { parentPort, workerData: passwords } = require('node:worker_threads');

async function hash(password) {
  const key = await promisify(pbkdf2)(password, 'salt', <<rounds>>, 8, 'sha512');
  return key.toString('hex');
}

async function hashAll() {
  const keys = [];
  for (let i = 0; i < passwords.length; i += 2) {
    keys.push(...(await Promise.all(passwords.slice(i, i + 2).map(hash))));
  }
  parentPort.postMessage(keys);
}

hashAll();
