const cluster = require('node:cluster');

const SEATS = <<seats>>;
let sold = 0; // used in the primary only
const waiting = []; // used in the workers only

exports.attach = (worker) => {
  worker.on('message', ({ type }) => {
    if (type !== 'take') return;
    worker.send({ type: 'seat', seat: sold < SEATS ? ++sold : null });
  });
};

if (cluster.isWorker) {
  process.on('message', ({ type, seat }) => type === 'seat' && waiting.shift()(seat));
}

exports.take = () =>
  new Promise((resolve) => {
    waiting.push(resolve);
    process.send({ type: 'take' });
  });
