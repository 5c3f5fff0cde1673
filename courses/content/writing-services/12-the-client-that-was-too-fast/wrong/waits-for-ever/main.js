const { once } = require('node:events');
const { setImmediate: nextTurn } = require('node:timers/promises');

exports.send = async (rows, res) => {
  for (const row of rows) {
    if (!res.write(row)) await once(res, 'drain');
    await nextTurn();
  }
  res.end();
};
