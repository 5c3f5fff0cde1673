const { setImmediate: nextTurn } = require('node:timers/promises');

// Calls work(item) for every item, and lets the loop turn every 5 ms.
exports.each = async (items, work) => {
  let sliceEnd = performance.now() + 5;
  for (const item of items) {
    if (performance.now() > sliceEnd) {
      await nextTurn();
      sliceEnd = performance.now() + 5;
    }
    work(item);
  }
};
