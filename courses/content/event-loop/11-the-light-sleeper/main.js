function sweep(shelf) {
  console.log(`sweep ${shelf}`);
  if (shelf < 6) setImmediate(sweep, shelf + 1).unref();
}

setImmediate(sweep, 1);

setTimeout(() => console.log('send metrics'), 200).unref();
setTimeout(() => console.log('rotate logs'), 2000).unref();

setTimeout(() => {
  console.log('take an order');
  setImmediate(() => console.log('pack the order'));
}, 400);
