const { promisify } = require('node:util');

exports.collectPrices = function collectPrices(names, ask, done) {
  const priceOf = (name) => promisify(ask)(name).catch(() => <<flat>>);
  Promise.all(names.map(priceOf)).then(done);
};
