function compute(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}

async function render(name, ms) {
  console.log(`${name} started`);
  compute(ms);
  console.log(`${name} rendered`);
}

setTimeout(() => console.log('health check answered'), 10);

Promise.all([render('report', 150), render('receipt', 20)]).then(() => {
  console.log('both sent');
});
console.log('handler returned');
