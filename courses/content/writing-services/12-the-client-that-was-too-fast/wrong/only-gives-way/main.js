const { setImmediate: nextTurn } = require('node:timers/promises');

exports.send = async (rows, res) => {
  for (const row of rows) {
    if (res.destroyed) return;
    res.write(row);
    await nextTurn();
  }
  res.end();
};
