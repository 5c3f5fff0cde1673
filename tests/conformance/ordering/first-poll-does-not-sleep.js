// An unref'd immediate does not shorten poll, but the first poll of a process ends at once anyway.
function compare(name, next) {
  let ran;
  setImmediate(() => (ran = Date.now())).unref();
  setTimeout(() => {
    console.log(name, Date.now() - ran > 150 ? 'at once' : 'after the sleep');
    next?.();
  }, 300);
}
compare('first', () => compare('later'));
