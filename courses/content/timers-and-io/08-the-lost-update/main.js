const store = require('./store.js');

async function take(count) {
  const stock = await store.read();
  if (stock < count) throw new Error(`only ${stock} left`);
  await store.write(stock - count);
  return stock - count;
}

exports.reserve = function reserve(count) {
  return take(count);
};
