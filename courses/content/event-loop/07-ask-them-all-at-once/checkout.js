const { collectPrices } = require('./main.js');

const CARRIERS = [
  { name: 'rail', ms: Number(process.env.RAIL_MS ?? 160), price: 12 },
  { name: 'air', ms: 60 },
  { name: 'sea', ms: 110, price: 9 },
  { name: 'road', ms: 10, price: 20 },
];
let asked = 0;
let answered = 0;
let late = '';

function ask(name, callback) {
  const { ms, price } = CARRIERS.find((carrier) => carrier.name === name);
  asked++;
  setTimeout(() => {
    if (answered++ === 0) console.log(`asked ${asked} before the first answer`);
    if (answered === CARRIERS.length) setTimeout(() => { late = ', but late'; }, 30);
    if (price) callback(null, price);
    else callback(new Error('no service'));
  }, ms);
}

collectPrices(CARRIERS.map((carrier) => carrier.name), ask, (prices) => {
  console.log(`prices ${JSON.stringify(prices)}${late}`);
  collectPrices([], ask, (none) => console.log(`prices ${JSON.stringify(none)}`));
});
