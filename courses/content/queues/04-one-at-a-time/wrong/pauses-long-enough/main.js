const { setTimeout: sleep } = require('node:timers/promises');

exports.migrate = async function migrate(steps, apply) {
  for (const step of steps) {
    apply(step);
    await sleep(150);
  }
};
