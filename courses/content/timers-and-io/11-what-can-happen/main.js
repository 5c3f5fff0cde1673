setTimeout(() => {
  console.log('timeout');
  queueMicrotask(() => console.log('microtask'));
}, 0);

setImmediate(() => {
  console.log('immediate');
  process.nextTick(() => console.log('tick'));
  setImmediate(() => console.log('next immediate'));
});
