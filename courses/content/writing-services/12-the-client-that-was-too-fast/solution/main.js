const { pipeline } = require('node:stream/promises');
const { setImmediate: nextTurn } = require('node:timers/promises');

async function* politely(rows) {
  for (const row of rows) {
    yield row;
    await nextTurn();
  }
}

exports.send = (rows, res) => pipeline(politely(rows), res);
