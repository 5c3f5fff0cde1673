Promise.resolve().then(() => {
  console.log('promise A');
  process.nextTick(() => console.log('tick from promise'));
  queueMicrotask(() => console.log('microtask from promise'));
});

process.nextTick(() => {
  console.log('tick A');
  queueMicrotask(() => console.log('microtask from tick'));
  process.nextTick(() => console.log('tick from tick'));
});

console.log('script');
