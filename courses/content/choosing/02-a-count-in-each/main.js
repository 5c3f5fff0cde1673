const cluster = require('node:cluster');
const { once } = require('node:events');

let visits = <<start>>;

async function start() {
  const worker = cluster.fork();
  await once(worker, 'message');
  return worker;
}

async function visit(name, worker) {
  worker.send('visit');
  const [count] = await once(worker, 'message');
  console.log(name, count);
}

async function main() {
  visits += 100;
  const a = await start();
  await visit('a', a);
  const b = await start();
  await visit('b', b);
  await visit('a', a);
  console.log('primary', visits);
  process.exit();
}

if (cluster.isPrimary) {
  main();
} else {
  process.on('message', () => process.send((visits += <<step>>)));
  process.send('ready');
}
