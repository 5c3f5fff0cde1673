const assert = require('node:assert/strict');

exports.test = async (store) => {
  const order = [];
  store.on('saved', () => order.push('saved'));
  await new Promise((resolve) => {
    store.save('a note', () => {
      order.push('callback');
      resolve();
    });
    order.push('returned');
  });
  assert.deepEqual(order, ['returned', 'saved', 'callback']);
};
