const { setImmediate: nextTurn } = require('node:timers/promises');

let last = Promise.resolve();

exports.each = async (items, work) => {
  for (const item of items) {
    last = last.then(() => nextTurn());
    await last;
    work(item);
  }
};
