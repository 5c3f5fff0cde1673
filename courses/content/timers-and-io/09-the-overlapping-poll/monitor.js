const { setTimeout: sleep } = require('node:timers/promises');
const { startPolling } = require('./main.js');

const PAUSE = <<pause>>;
const plan = process.env.CHECKS.split(',');
let count = 0;
let moment; // what to say of a check that starts now
let stopped = false;

function timeThePause() {
  const before = count;
  const mark = (text) => count === before && (moment = text);
  moment = 'too early';
  setTimeout(mark, PAUSE - 10, 'on time');
  setImmediate(() => setTimeout(mark, PAUSE + 10, 'too late'));
}

async function check() {
  const kind = plan[count++];
  console.log(`check ${count} starts ${stopped ? 'after stop' : moment}`);
  if (stopped || moment !== 'on time') process.exit();
  moment = 'while another is running';
  if (kind === 'stop-during') setImmediate(finish);
  await sleep(kind === 'slow' ? PAUSE + 20 : 20);
  timeThePause();
  if (kind === 'stop-after') setTimeout(finish, 20);
  if (kind === 'fails') throw new Error('no answer');
}

function finish() {
  stopped = true;
  stop();
}

timeThePause();
const stop = startPolling(check);
