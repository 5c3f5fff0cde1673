const { setTimeout: sleep } = require('node:timers/promises');

exports.startPolling = (check) => {
  let stopped = false;
  (async () => {
    while (!stopped) {
      await sleep(<<pause>>);
      await check().catch(() => {});
    }
  })();
  return () => (stopped = true);
};
