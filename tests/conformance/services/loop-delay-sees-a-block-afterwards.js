// The monitor misses a block before its first beat, and learns of a later one only in the next timers phase.
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { setTimeout: sleep } = require('node:timers/promises');

function block(milliseconds) {
  const end = Date.now() + milliseconds;
  while (Date.now() < end);
}

const delay = monitorEventLoopDelay({ resolution: 20 });
const report = (when) => console.log(when, delay.max > 250e6);

(async () => {
  delay.enable();
  block(300);
  await sleep(150);
  report('blocked before the first beat');
  block(300);
  report('straight after a block');
  await sleep(1);
  report('a timer later');
})();
