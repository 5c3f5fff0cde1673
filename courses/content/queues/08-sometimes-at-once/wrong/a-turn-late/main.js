const cache = new Map();

exports.findSeat = function findSeat(number, query, callback) {
  if (number < 1 || number > <<seats>>) {
    return setImmediate(callback, new RangeError('no such seat'));
  }
  if (cache.has(number)) return setImmediate(callback, null, cache.get(number));
  query(number, (error, state) => {
    if (!error) cache.set(number, state);
    callback(error, state);
  });
};
