// A sink that finishes at once never asks for a pause, and costs a tick only for a write with a callback.
const { Writable } = require('node:stream');

let ticks = 0;
const log = (...values) => console.log(ticks, ...values);
const sink = new Writable({
  highWaterMark: 2,
  construct: (done) => done(),
  write: (chunk, encoding, done) => done(),
});
for (const event of ['drain', 'finish', 'close']) sink.on(event, () => log(event));
log('before it is constructed', sink.write('abc'));
sink.once('drain', () => {
  log('oversized', sink.write('abcdef'));
  sink.write('x', (error) => log('written', error));
  sink.end((error) => log('ended', error));
});
(function count() {
  if (++ticks < 10) process.nextTick(count);
})();
