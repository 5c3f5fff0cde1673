const { pbkdf2 } = require('node:crypto');

exports.poolWait = () =>
  new Promise((resolve) => {
    const start = Date.now();
    pbkdf2('', '', 1, 1, 'sha256', () => resolve(Date.now() - start));
  });
