const { hash } = require('./hash.js');

const sleepers = [];
let free = <<pool.limit>>;

function abortable(promise, signal) {
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    promise.then(resolve, reject);
  });
}

async function hashInTurn(user, signal) {
  if (free > 0) free -= 1;
  else await new Promise((wake) => sleepers.push(wake));
  try {
    signal.throwIfAborted();
    return await abortable(hash(user, <<rounds>>), signal);
  } finally {
    if (sleepers.length > 0) sleepers.shift()();
    else free += 1;
  }
}

exports.signIn = async (user, signal) => {
  signal.throwIfAborted();
  return abortable(hashInTurn(user, signal), signal);
};
