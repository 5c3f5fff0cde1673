exports.collectPrices = function collectPrices(names, ask, done) {
  const prices = [];
  if (names.length === 0) return done(prices);
  names.forEach((name, index) => {
    ask(name, (error, price) => {
      prices[index] = error ? <<flat>> : price;
      if (index === names.length - 1) done(prices);
    });
  });
};
