const EventEmitter = require('events');
const attempt = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
class Shop extends EventEmitter {}
const shop = new Shop();
shop.on('newListener', (type, f) => console.log('adding', type, f.name));
shop.on('removeListener', (type, f) => console.log('removed', type, f.name));
function first(x) { console.log('first', x, this === shop); shop.off('sale', second); }
function second(x) { console.log('second', x); }
shop.on('sale', first).on('sale', second).prependOnceListener('sale', function early() { console.log('early'); });
console.log(shop.listeners('sale'), shop.rawListeners('sale')[0], shop.eventNames(), shop.listenerCount('sale'));
console.log(shop.emit('sale', 1), shop.emit('sale', 2), shop.emit('other'));
shop.removeAllListeners();
console.log(shop.on('a', first).on('b', first).on('b', second));
attempt(() => shop.emit('error', new RangeError('broken')));
attempt(() => shop.emit('error', 'text'));
attempt(() => shop.emit('error'));
attempt(() => shop.on('a', 'listener'));
attempt(() => shop.setMaxListeners(-1));
shop.on(EventEmitter.errorMonitor, (e) => console.log('monitor', e.message));
attempt(() => shop.emit('error', new Error('seen')));
process.on('warning', (w) => console.log(w.name, w.message, w.count));
for (let i = 0; i < 12; i++) shop.on('leak', () => {});
function Old() { EventEmitter.call(this); }
Object.setPrototypeOf(Old.prototype, EventEmitter.prototype);
new Old().once('x', console.log).emit('x', 'old style');
const capturing = new EventEmitter({ captureRejections: true });
capturing.on('job', async () => { throw new Error('async failure'); }).on('error', (e) => console.log('captured', e.message));
capturing.emit('job');
Promise.resolve().then(() => console.log('hop 1')).then(() => console.log('hop 2'));
