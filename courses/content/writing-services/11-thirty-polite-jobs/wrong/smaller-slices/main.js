const { setImmediate: nextTurn } = require('node:timers/promises');

exports.each = async (items, work) => {
  for (const item of items) {
    await nextTurn();
    work(item);
  }
};
