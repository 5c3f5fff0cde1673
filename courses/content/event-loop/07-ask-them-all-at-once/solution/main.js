exports.collectPrices = function collectPrices(names, ask, done) {
  const prices = [];
  let missing = names.length;
  if (missing === 0) return done(prices);
  names.forEach((name, index) => {
    ask(name, (error, price) => {
      prices[index] = error ? <<flat>> : price;
      if (--missing === 0) done(prices);
    });
  });
};
