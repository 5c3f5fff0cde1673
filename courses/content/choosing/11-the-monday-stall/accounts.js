const { pbkdf2 } = require('node:crypto');

exports.create = (name) =>
  new Promise((resolve) => {
    pbkdf2('first password', name, 400_000, 64, 'sha512', () => {
      resolve(`${name} created`);
    });
  });
