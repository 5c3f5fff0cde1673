const { pbkdf2 } = require('node:crypto');

exports.deriveKey = (name, rounds) =>
  new Promise((resolve) => pbkdf2('secret', name, rounds, 32, 'sha256', () => resolve()));
