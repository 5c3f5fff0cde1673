function flush() {
  console.log('flush the log');
}

function close() {
  console.log('close the log');
}

// From a timer, the loop always reaches the check phase before it runs a new timer.
setTimeout(() => {
  setImmediate(flush);
  setTimeout(close, 0);
}, 0);
