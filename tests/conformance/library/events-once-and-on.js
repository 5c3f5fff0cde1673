const { EventEmitter, once, on, getEventListeners } = require('events');
const hops = async (n) => { for (let i = 1; i <= n; i++) { await null; console.log('hop', i); } };
const turn = () => new Promise(setImmediate);
(async () => {
  const e = new EventEmitter();
  once(e, 'a').then((v) => console.log('once', v, e.eventNames()));
  e.emit('a', 1, 2);
  await hops(4);
  once(e, 'a').catch((error) => console.log('failed', error.message));
  await turn();
  e.emit('error', new Error('no'));
  await hops(3);
  const controller = new AbortController();
  once(e, 'a', { signal: controller.signal }).catch((error) => console.log(error.name, error.code, error.cause.name));
  controller.abort();
  await hops(4);
  const target = new EventTarget();
  once(target, 'ping').then(([event]) => console.log(event.type, getEventListeners(target, 'ping')));
  target.dispatchEvent(new Event('ping'));
  await turn();
  (async () => {
    for await (const [n] of on(e, 'n', { close: ['end'] })) console.log('item', n);
    console.log('ended', e.eventNames());
  })();
  e.emit('n', 1), e.emit('n', 2), e.emit('end');
  await hops(4);
  setImmediate(() => e.emit('error', new Error('stop')));
  try { for await (const x of on(e, 'n')) console.log(x); } catch (error) { console.log(error.message); }
})();
