const { pbkdf2 } = require('node:crypto');

module.exports = () => {
  pbkdf2('secret', 'salt', 500_000, 64, 'sha512', () => {});
};
