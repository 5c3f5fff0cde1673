const { once } = require('node:events');
const { hash } = require('./hash.js');

const sleepers = [];
let free = <<pool.limit>>;

async function hashInTurn(user, signal) {
  if (free > 0) free -= 1;
  else await new Promise((wake) => sleepers.push(wake));
  try {
    return signal.aborted ? undefined : await hash(user, <<rounds>>);
  } finally {
    if (sleepers.length > 0) sleepers.shift()();
    else free += 1;
  }
}

exports.signIn = async (user, signal) => {
  signal.throwIfAborted();
  const key = await Promise.race([hashInTurn(user, signal), once(signal, 'abort')]);
  signal.throwIfAborted();
  return key;
};
