exports.createLogger = function createLogger(waitMs, send) {
  let open = null;

  function openBatch() {
    const lines = [];
    function close() {
      if (open?.lines !== lines) return;
      open = null;
      process.off('beforeExit', close);
      send(lines);
    }
    AbortSignal.timeout(waitMs).addEventListener('abort', close);
    process.on('beforeExit', close);
    return { lines, close };
  }

  return function log(line) {
    open ??= openBatch();
    if (open.lines.push(line) === <<size>>) open.close();
  };
};
