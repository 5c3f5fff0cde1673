exports.totalFor = function totalFor(item, quantity, lookUp, done) {
  let unitPrice;
  lookUp(item, (error, price) => {
    unitPrice = price;
  });
  done(null, unitPrice * quantity);
};
