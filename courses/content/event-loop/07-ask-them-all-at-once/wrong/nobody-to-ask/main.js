exports.collectPrices = function collectPrices(names, ask, done) {
  const prices = [];
  let missing = names.length;
  names.forEach((name, index) => {
    ask(name, (error, price) => {
      prices[index] = error ? <<flat>> : price;
      if (--missing === 0) done(prices);
    });
  });
};
