const { setTimeout: sleep } = require('node:timers/promises');

async function deadline() {
  await sleep(<<deadline>>);
  // A timer that is set in the timers phase waits for the next turn, and so for a poll.
  await sleep(1);
  throw new Error('timed out');
}

exports.withDeadline = (reply) => Promise.race([reply, deadline()]);
