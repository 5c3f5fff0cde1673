// A stand-in for a database: every call takes one turn of the loop.
const { setImmediate: nextTurn } = require('node:timers/promises');

let stock = 5;

exports.read = async function read() {
  await nextTurn();
  return stock;
};

exports.write = async function write(value) {
  await nextTurn();
  stock = value;
};
