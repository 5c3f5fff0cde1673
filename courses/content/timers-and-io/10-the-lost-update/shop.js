const store = require('./store.js');
const { reserve } = require('./main.js');

async function order(number, count) {
  try {
    const left = await reserve(count);
    console.log(`order ${number}: reserved ${count}, ${left} left`);
  } catch (error) {
    console.log(`order ${number}: ${error.message}`);
  }
}

Promise.all([order(1, 3), order(2, 4), order(3, 1)])
  .then(store.read)
  .then((stock) => console.log(`stock: ${stock}`));
