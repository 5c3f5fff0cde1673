const { pbkdf2 } = require('node:crypto');

function derive(name) {
  return new Promise((resolve) => pbkdf2('secret', name, 400_000, 32, 'sha256', () => resolve()));
}

exports.warmUp = async (names) => {
  await Promise.all(names.map(derive));
};
