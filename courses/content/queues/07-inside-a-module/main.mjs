function queuePair(where) {
  process.nextTick(() => console.log(`${where}: tick`));
  queueMicrotask(() => console.log(`${where}: microtask`));
}

setImmediate(() => queuePair('immediate'));
queuePair('top');

await new Promise((resolve) => setImmediate(resolve));
queuePair('await');
console.log('end of module');
