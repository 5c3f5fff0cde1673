const { pbkdf2 } = require('node:crypto');

function derive(name) {
  return new Promise((resolve) => pbkdf2('secret', name, 400_000, 32, 'sha256', () => resolve()));
}

exports.warmUp = async (names) => {
  const half = Math.ceil(names.length / 2);
  await Promise.all(names.slice(0, half).map(derive));
  await Promise.all(names.slice(half).map(derive));
};
