const { hash } = require('./hash.js');

const sleepers = [];
let free = <<pool.limit>>;

exports.signIn = async (user, signal) => {
  if (free > 0) free -= 1;
  else await new Promise((wake) => sleepers.push(wake));
  try {
    signal.throwIfAborted();
    return await hash(user, <<rounds>>);
  } finally {
    if (sleepers.length > 0) sleepers.shift()();
    else free += 1;
  }
};
