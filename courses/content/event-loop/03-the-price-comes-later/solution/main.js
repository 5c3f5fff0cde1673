exports.totalFor = function totalFor(item, quantity, lookUp, done) {
  lookUp(item, (error, price) => {
    if (error) done(error);
    else done(null, price * quantity);
  });
};
