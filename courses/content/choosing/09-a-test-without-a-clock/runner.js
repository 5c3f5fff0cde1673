const { pbkdf2 } = require('node:crypto');
const { EventEmitter } = require('node:events');
const { test } = require('./main.js');

const inOrder = (...steps) => () => steps.forEach((step) => step());
const behindAHash = (then) => pbkdf2('a', 'b', 1_000_000, 64, 'sha512', () => then());
const STORES = {
  right: (emit, callback) => setImmediate(inOrder(emit, callback)),
  cached: (emit, callback) => process.nextTick(inOrder(emit, callback)),
  rightButSlow: (emit, callback) => behindAHash(inOrder(emit, callback)),
  swapped: (emit, callback) => setImmediate(inOrder(callback, emit)),
  tooSoon: (emit, callback) => inOrder(emit, callback)(),
};

setImmediate(async () => {
  for (const name of process.env.STORES.split(',')) {
    const store = new EventEmitter();
    const emit = () => store.emit('saved');
    store.save = (text, callback) => void STORES[name](emit, callback);
    const verdict = await test(store).then(() => 'passed', () => 'failed');
    console.log(`${name}: ${verdict}`);
  }
});
