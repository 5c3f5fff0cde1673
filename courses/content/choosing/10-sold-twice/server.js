const cluster = require('node:cluster');
const seats = require('./main.js');

// Starts a worker, and sends it this many customers at once.
function serve(count) {
  const worker = cluster.fork();
  seats.attach(worker);
  return new Promise((resolve) => {
    worker.on('message', (message) => {
      if (message?.type === 'ready') worker.send({ type: 'customers', count });
      if (message?.type === 'served') resolve(message.got.filter(Boolean));
    });
  });
}

async function main() {
  const first = await serve(Number(process.env.EARLY ?? 1));
  const second = await serve(9);
  const twice = first.filter((seat) => second.includes(seat));
  console.log('sold by both workers:', twice.join(' ') || 'none');
  console.log('seats:', [...first, ...second].sort().join(' '));
  process.exit();
}

if (cluster.isPrimary) {
  main();
} else {
  process.on('message', async (message) => {
    if (message?.type !== 'customers') return;
    const customers = Array.from({ length: message.count }, () => seats.take());
    process.send({ type: 'served', got: await Promise.all(customers) });
  });
  process.send({ type: 'ready' });
}
