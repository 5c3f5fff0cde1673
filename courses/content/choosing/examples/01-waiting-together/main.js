const { setTimeout: sleep } = require('node:timers/promises');

const ask = (name) => sleep(100, name); // stands for another server

async function page() {
  const parts = [await ask('user'), await ask('cart'), await ask('offers')];
  console.log(parts.join(', '));
}
page();
