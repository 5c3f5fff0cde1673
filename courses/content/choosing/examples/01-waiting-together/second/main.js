const { setTimeout: sleep } = require('node:timers/promises');

const ask = (name) => sleep(100, name); // stands for another server

async function page() {
  const parts = await Promise.all(['user', 'cart', 'offers'].map(ask));
  console.log(parts.join(', '));
}
page();
