console.log('open the shop');

setTimeout(() => console.log('sweep the floor'), 0);

const order = new Promise((resolve) => {
  console.log('take the order');
  resolve();
});

order.then(() => console.log('serve the coffee'));

console.log('greet the next guest');
