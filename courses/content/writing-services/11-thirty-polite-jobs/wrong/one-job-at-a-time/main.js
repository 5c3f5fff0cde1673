const { setImmediate: nextTurn } = require('node:timers/promises');

let last = Promise.resolve();

exports.each = (items, work) => {
  last = last.then(async () => {
    for (const item of items) {
      await nextTurn();
      work(item);
    }
  });
  return last;
};
