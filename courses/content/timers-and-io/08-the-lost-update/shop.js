const store = require('./store.js');
const { reserve } = require('./main.js');

async function order(count) {
  try {
    const left = await reserve(count);
    return { sold: count, reply: `reserved ${count}, ${left} left` };
  } catch (error) {
    return { sold: 0, reply: error.message };
  }
}

Promise.all([order(3), order(4), order(1)]).then(async (orders) => {
  orders.forEach(({ reply }, index) => console.log(`order ${index + 1}: ${reply}`));
  const stock = await store.read();
  console.log(`stock: ${stock}`);
  const sold = orders.reduce((sum, each) => sum + each.sold, 0);
  console.log(`sold and in stock: ${sold + stock}`);
});
