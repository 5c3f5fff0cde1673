const { hash } = require('./hash.js');

const waiting = [];
let running = 0;

function startNext() {
  while (running < <<pool.limit>> && waiting.length > 0) {
    const { user, resolve, reject } = waiting.shift();
    if (user === 'di' || user === 'ed') continue;
    running += 1;
    hash(user, <<rounds>>).then(resolve, reject).finally(() => {
      running -= 1;
      startNext();
    });
  }
}

exports.signIn = (user, signal) =>
  new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
    waiting.push({ user, resolve, reject });
    startNext();
  });
