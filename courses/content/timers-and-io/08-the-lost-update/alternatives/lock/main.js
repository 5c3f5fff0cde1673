const store = require('./store.js');

async function take(count) {
  const stock = await store.read();
  if (stock < count) throw new Error(`only ${stock} left`);
  await store.write(stock - count);
  return stock - count;
}

const waiting = [];
let busy = false;

exports.reserve = async function reserve(count) {
  if (busy) await new Promise((resolve) => waiting.push(resolve));
  busy = true;
  try {
    return await take(count);
  } finally {
    const next = waiting.shift();
    if (next) next();
    else busy = false;
  }
};
