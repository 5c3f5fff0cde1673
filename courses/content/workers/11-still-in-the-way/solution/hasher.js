const { pbkdf2Sync } = require('node:crypto');
const { parentPort, workerData: passwords } = require('node:worker_threads');

function hash(password) {
  return pbkdf2Sync(password, 'salt', <<rounds>>, 8, 'sha512').toString('hex');
}

parentPort.postMessage(passwords.map(hash));
