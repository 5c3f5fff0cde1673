exports.collectPrices = function collectPrices(names, ask, done) {
  const prices = [];
  if (names.length === 0) return done(prices);
  names.forEach((name, index) => {
    ask(name, (error, price) => {
      prices[index] = error ? <<flat>> : price;
    });
  });
  setTimeout(done, 300, prices);
};
