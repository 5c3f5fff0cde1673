const { setTimeout: sleep } = require('node:timers/promises');

exports.poolWait = async () => {
  const before = performance.eventLoopUtilization();
  await sleep(30);
  return performance.eventLoopUtilization(before).active;
};
