function flush() {
  console.log('flush the log');
}

function close() {
  console.log('close the log');
}

process.nextTick(flush);
setTimeout(close, 0);
