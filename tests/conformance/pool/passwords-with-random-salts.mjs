// A stored password checks out with its own salt, whatever the random bytes were.
import { randomBytes, randomFill, randomInt, randomUUID, scrypt, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';

const derive = promisify(scrypt);
async function store(password) {
  const salt = (await promisify(randomBytes)(16)).toString('hex');
  return `${salt}:${(await derive(password, salt, 32, { N: 1024 })).toString('hex')}`;
}
async function check(password, stored) {
  const [salt, key] = stored.split(':');
  return timingSafeEqual(Buffer.from(key, 'hex'), await derive(password, salt, 32, { N: 1024 }));
}
const stored = await store('hunter2');
console.log(stored.length, await check('hunter2', stored), await check('hunter3', stored), stored === await store('hunter2'));
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(randomUUID()), crypto.randomUUID() === randomUUID());
const filled = await promisify(randomFill)(new Uint32Array(8), 1, 6);
console.log(filled[0], filled[7], filled.some(Boolean));

randomBytes(0, (err, bytes) => console.log('no bytes, at once', err, bytes));
randomInt(3, 4, (err, first) => {
  console.log('after a trip', err, first);
  setImmediate(() => console.log('immediate'));
  Promise.resolve().then(() => console.log('promise'));
  randomInt(1, (err, second) => console.log('from a tick', second));
});
console.log('end of module');
