exports.collectPrices = function collectPrices(names, ask, done) {
  const prices = [];
  function next() {
    if (prices.length === names.length) return done(prices);
    ask(names[prices.length], (error, price) => {
      prices.push(price);
      next();
    });
  }
  next();
};
