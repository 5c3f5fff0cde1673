exports.totalFor = function totalFor(item, quantity, lookUp, done) {
  let answer;
  lookUp(item, (error, price) => {
    answer = [error, price * quantity];
  });
  setTimeout(() => done(...answer), 200);
};
