const { once } = require('node:events');
const { setImmediate: nextTurn } = require('node:timers/promises');

exports.send = async (rows, res) => {
  for (const row of rows) {
    if (!res.write(row)) {
      await Promise.race([once(res, 'drain'), once(res, 'close')]);
      if (res.destroyed) return;
    }
    await nextTurn();
  }
  res.end();
};
