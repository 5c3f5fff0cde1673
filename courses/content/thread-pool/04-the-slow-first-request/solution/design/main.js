const { pbkdf2 } = require('node:crypto');

function derive(name) {
  return new Promise((resolve) => pbkdf2('secret', name, 400_000, 32, 'sha256', () => resolve()));
}

exports.warmUp = async (names) => {
  const pending = [...names];
  const lane = async () => {
    while (pending.length > 0) await derive(pending.shift());
  };
  await Promise.all([lane(), lane(), lane()]);
};
