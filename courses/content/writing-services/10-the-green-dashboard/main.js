const { monitorEventLoopDelay } = require('node:perf_hooks');
const { setTimeout: sleep } = require('node:timers/promises');

exports.poolWait = async () => {
  const delay = monitorEventLoopDelay({ resolution: 10 });
  delay.enable();
  await sleep(30);
  delay.disable();
  return Math.max(0, delay.max / 1e6 - 10);
};
