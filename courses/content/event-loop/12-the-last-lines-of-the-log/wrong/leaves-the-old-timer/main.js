exports.createLogger = function createLogger(waitMs, send) {
  const batch = [];

  function flush() {
    if (batch.length > 0) send(batch.splice(0));
  }
  process.on('beforeExit', flush);

  return function log(line) {
    batch.push(line);
    if (batch.length === <<size>>) flush();
    else if (batch.length === 1) setTimeout(flush, waitMs).unref();
  };
};
