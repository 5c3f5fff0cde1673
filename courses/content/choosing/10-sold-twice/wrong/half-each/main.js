const cluster = require('node:cluster');

let sold = 0;

exports.attach = () => {};

// The first worker has the odd seats, and the second the even ones.
exports.take = async () => {
  const seat = cluster.worker.id + 2 * sold++;
  return seat <= <<seats>> ? seat : null;
};
