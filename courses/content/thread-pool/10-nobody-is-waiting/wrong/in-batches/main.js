const { hash } = require('./hash.js');

const waiting = [];
let isBusy = false;

async function hashAll() {
  isBusy = true;
  await null;
  while (waiting.length > 0) {
    const batch = [];
    while (batch.length < <<pool.limit>> && waiting.length > 0) {
      const { user, signal, resolve } = waiting.shift();
      if (!signal.aborted) batch.push(hash(user, <<rounds>>).then(resolve));
    }
    await Promise.all(batch);
  }
  isBusy = false;
}

exports.signIn = (user, signal) =>
  new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
    waiting.push({ user, signal, resolve });
    if (!isBusy) hashAll();
  });
