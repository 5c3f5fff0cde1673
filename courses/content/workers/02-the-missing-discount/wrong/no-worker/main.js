const settings = require('./settings.js');

exports.priceBasket = async (prices) =>
  (prices.reduce((a, b) => a + b, 0) * (100 - settings.<<offer>>)) / 100;
