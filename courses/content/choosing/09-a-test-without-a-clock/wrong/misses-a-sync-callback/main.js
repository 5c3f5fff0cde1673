const assert = require('node:assert/strict');

exports.test = async (store) => {
  const order = [];
  store.on('saved', () => order.push('saved'));
  await new Promise((resolve) => {
    store.save('a note', () => {
      order.push('callback');
      resolve();
    });
  });
  assert.deepEqual(order, ['saved', 'callback']);
};
