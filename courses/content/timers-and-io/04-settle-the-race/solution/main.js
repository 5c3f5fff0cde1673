function flush() {
  console.log('flush the log');
}

function close() {
  console.log('close the log');
}

setImmediate(() => {
  flush();
  setTimeout(close, 0);
});
