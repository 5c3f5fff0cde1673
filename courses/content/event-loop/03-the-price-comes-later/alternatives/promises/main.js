const { promisify } = require('node:util');

exports.totalFor = function totalFor(item, quantity, lookUp, done) {
  promisify(lookUp)(item).then((price) => done(null, price * quantity), done);
};
