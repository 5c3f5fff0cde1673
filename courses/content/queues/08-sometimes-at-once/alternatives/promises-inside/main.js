const { callbackify, promisify } = require('node:util');

const cache = new Map();

exports.findSeat = callbackify(async (number, query) => {
  if (number < 1 || number > <<seats>>) throw new RangeError('no such seat');
  if (!cache.has(number)) cache.set(number, await promisify(query)(number));
  return cache.get(number);
});
