const { exportPages } = require('./main.js');

const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
const pages = Array.from({ length: 20 }, (_, index) => index + 1);
const rendered = [];

function render(page) {
  fib(31); // stands for about 8 ms of layout
  rendered.push(page);
}

exportPages([...pages], render).then(() => {
  const order = rendered.every((page, index) => page === index + 1) ? 'in' : 'out of';
  console.log(`exported ${rendered.length} of 20 pages, ${order} order`);
});
