exports.createLogger = function createLogger(waitMs, send) {
  let batch = [];
  let timer;

  function flush() {
    clearTimeout(timer);
    const lines = batch;
    batch = [];
    if (lines.length > 0) send(lines);
  }

  return function log(line) {
    batch.push(line);
    if (batch.length === <<size>>) flush();
    else if (batch.length === 1) timer = setTimeout(flush, waitMs);
  };
};
