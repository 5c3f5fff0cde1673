const { setTimeout: sleep } = require('node:timers/promises');

exports.each = async (items, work) => {
  for (const item of items) {
    await sleep(0);
    work(item);
  }
};
