const { setTimeout: sleep } = require('node:timers/promises');
const { priceBasket } = require('./main.js');

const ids = Array.from({ length: 16 }, (_, index) => index + 1);
const currencies = [];
let usual;

// Calls that overlap share one wait, except that for the first product, which takes longer.
async function price(id, currency) {
  currencies.push(currency);
  await (usual ??= sleep(40).then(() => (usual = null)));
  if (id === 1) await sleep(15);
  return id * 10;
}

priceBasket(ids, { price }).then((prices) => {
  console.log(`prices: ${prices.join(' ') || 'none'}`);
  console.log(`${currencies.length} calls, in ${[...new Set(currencies)].join(' and ')}`);
});
