const { stat } = require('node:fs/promises');
const { withDeadline } = require('./main.js');

const DEADLINE = <<deadline>>;

function handleRequest() {
  let moment = 'too early'; // what to say of a timeout that comes now
  setTimeout(() => (moment = 'on time'), DEADLINE - 15);

  const reply = process.env.DISK === 'up' ? stat(__filename) : new Promise(() => {});
  withDeadline(reply).then(
    (stats) => console.log(stats.isFile() ? 'reply received' : 'wrong reply'),
    (error) => console.log(`${error.message}, reported ${moment}`),
  );
  setTimeout(() => setTimeout(() => (moment = 'too late'), 10), DEADLINE + 10);

  // Some other work now holds the thread.
  const end = Date.now() + Number(process.env.STALL);
  while (Date.now() < end);
}

setImmediate(handleRequest);
