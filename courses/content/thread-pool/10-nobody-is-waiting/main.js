const { hash } = require('./hash.js');

exports.signIn = (user, signal) =>
  new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    hash(user, <<rounds>>).then(resolve, reject);
  });
