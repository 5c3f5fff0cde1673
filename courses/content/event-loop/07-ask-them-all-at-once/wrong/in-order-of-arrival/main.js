exports.collectPrices = function collectPrices(names, ask, done) {
  const prices = [];
  if (names.length === 0) return done(prices);
  for (const name of names) {
    ask(name, (error, price) => {
      prices.push(error ? <<flat>> : price);
      if (prices.length === names.length) done(prices);
    });
  }
};
