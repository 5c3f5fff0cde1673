const { setTimeout: sleep } = require('node:timers/promises');

exports.startPolling = (check) => {
  const controller = new AbortController();
  const { signal } = controller;
  (async () => {
    while (!signal.aborted) {
      try {
        await sleep(<<pause>>, undefined, { signal });
        await check();
      } catch {
        // Either the check failed, or the loop is about to end.
      }
    }
  })();
  return () => controller.abort();
};
