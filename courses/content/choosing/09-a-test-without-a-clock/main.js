const assert = require('node:assert/strict');
const { setTimeout: sleep } = require('node:timers/promises');

exports.test = async (store) => {
  const order = [];
  store.on('saved', () => order.push('saved'));
  store.save('a note', () => order.push('callback'));
  await sleep(100); // should be plenty
  assert.deepEqual(order, ['saved', 'callback']);
};
