const { setImmediate: nextTurn } = require('node:timers/promises');

exports.send = async (rows, res) => {
  let wake = () => {};
  res.on('drain', () => wake()).on('close', () => wake());
  for (const row of rows) {
    if (res.destroyed) return;
    if (!res.write(row)) await new Promise((resolve) => (wake = resolve));
    await nextTurn();
  }
  res.end();
};
