const store = require('./store.js');

async function take(count) {
  const stock = await store.read();
  if (stock < count) throw new Error(`only ${stock} left`);
  await store.write(stock - count);
  return stock - count;
}

let orders = 0;

exports.reserve = async function reserve(count) {
  await new Promise((resolve) => setTimeout(resolve, 100 * orders++));
  return take(count);
};
