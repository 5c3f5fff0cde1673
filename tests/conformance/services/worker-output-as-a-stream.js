// With `stdout: true` a worker's output is the parent's to read. A write is unfinished until the parent has it.
const { isMainThread, Worker } = require('node:worker_threads');

if (isMainThread) {
  require('node:stream/consumers')
    .text(new Worker(__filename, { stdout: true }).stdout)
    .then((text) => console.log(text.split('\n')));
} else {
  console.log('first');
  console.log('unfinished', process.stdout.writableLength);
  process.stdout.write('', () => console.log('and now', process.stdout.writableLength));
}
