const { pbkdf2Sync } = require('node:crypto');

module.exports = () => {
  pbkdf2Sync('secret', 'salt', 500_000, 64, 'sha512');
};
