const { Worker } = require('node:worker_threads');

const kitchen = new Worker(`${__dirname}/kitchen.js`);
const order = { table: <<table>>, items: ['<<dish>>'] };

kitchen.postMessage(order);
order.table = 12;
order.items.push('<<drink>>');

kitchen.once('message', (reply) => {
  console.log(`kitchen: ${reply.table} ${reply.items.join(' ')}`);
  console.log(`waiter: ${order.table} ${order.items.join(' ')}`);
  console.log(reply === order);
});
