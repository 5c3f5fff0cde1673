function flush() {
  console.log('flush the log');
}

function close() {
  console.log('close the log');
}

setTimeout(close, 1);
setImmediate(flush);
