const store = require('./store.js');

async function take(count) {
  const stock = await store.read();
  if (stock < count) throw new Error(`only ${stock} left`);
  await store.write(stock - count);
  return stock - count;
}

let last = Promise.resolve();

exports.reserve = function reserve(count) {
  const result = last.then(() => take(count));
  last = result.catch(() => {});
  return result;
};
