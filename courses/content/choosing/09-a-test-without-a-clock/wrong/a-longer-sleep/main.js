const assert = require('node:assert/strict');
const { setTimeout: sleep } = require('node:timers/promises');

exports.test = async (store) => {
  const order = [];
  store.on('saved', () => order.push('saved'));
  store.save('a note', () => order.push('callback'));
  order.push('returned');
  await sleep(400);
  assert.deepEqual(order, ['returned', 'saved', 'callback']);
};
