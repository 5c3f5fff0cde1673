exports.totalFor = function totalFor(item, quantity, lookUp, done) {
  let failure, unitPrice;
  lookUp(item, (error, price) => {
    failure = error;
    unitPrice = price;
  });
  setTimeout(() => done(failure, unitPrice * quantity), 50);
};
