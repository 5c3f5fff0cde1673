exports.findSeat = function findSeat(number, query, callback) {
  if (number < 1 || number > <<seats>>) {
    return process.nextTick(callback, new RangeError('no such seat'));
  }
  query(number, (error, state) => {
    callback(error, state);
  });
};
