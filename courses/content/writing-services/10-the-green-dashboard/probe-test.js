const { pbkdf2 } = require('node:crypto');
const { poolWait } = require('./main.js');

async function test(isFull) {
  const start = performance.now();
  const elapsed = () => performance.now() - start;
  const freed = new Promise((resolve) => {
    if (!isFull) return resolve(0);
    pbkdf2('secret', 'salt', 1_000_000, 64, 'sha512', () => resolve(elapsed()));
  });
  const reading = await poolWait();
  const atMost = elapsed() + 20;
  const atLeast = (await freed) * 0.6;
  if (!Number.isFinite(reading)) return 'the gauge gives no number';
  if (reading > atMost) return 'the gauge shows more milliseconds than have passed';
  return reading < atLeast ? 'the gauge misses the wait' : 'the gauge is right';
}

setImmediate(() => test(process.env.HASHES === '1').then((line) => console.log(line)));
