exports.createLogger = function createLogger(waitMs, send) {
  let batch = [];

  function flush() {
    send(batch);
    batch = [];
  }

  return function log(line) {
    batch.push(line);
    if (batch.length === 1) setTimeout(flush, waitMs).unref();
  };
};
