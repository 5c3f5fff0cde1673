setTimeout(() => {
  console.log('connect');
  setImmediate(() => console.log('say hello'));
  queueMicrotask(() => console.log('connect noted'));
}, 0);

setImmediate(() => {
  console.log('load cache');
  process.nextTick(() => console.log('cache noted'));
});
