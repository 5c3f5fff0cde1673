const store = require('./store.js');

exports.reserve = async function reserve(count) {
  const stock = await store.read();
  if (stock < count) throw new Error(`only ${stock} left`);
  if ((await store.read()) !== stock) return reserve(count);
  await store.write(stock - count);
  return stock - count;
};
