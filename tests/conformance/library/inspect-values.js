const util = require('util');
Error.stackTraceLimit = 0;
class Point { x = 1; static origin = 0; get far() { return 1; } }
class Cache extends Map {}
const rejected = Promise.reject(new Error('no'));
rejected.catch(() => {});
console.log(Promise.resolve({ a: [1] }), new Promise(() => {}), rejected, (async () => 1)());
console.log(Point, new Point(), class extends Point {}, Cache, new Cache([[1, { a: { b: {} } }]]), new Set('ab'), new WeakSet());
console.log(async () => {}, function* steps() {}, async function* pages() {}, Math.max, (function* () {})(), [].values(), setTimeout.name);
console.log(new Proxy({ a: 1 }, { get: () => 2 }), util.inspect(new Proxy([], {}), { showProxy: true }), new Proxy(Point, {}));
const map = new Map([['a', 1], ['b', [2, 3]]]);
const keys = map.keys();
keys.next();
console.log(keys, map.values(), map.entries(), new Set([1]).values(), new Set([1]).entries(), keys.next(), keys);
console.log(new Number(1), new String('ab'), Object(1n), Object(Symbol('s')), -0, 0, [-0], 1n, Symbol.iterator, [undefined, null]);
console.log([1, , , 4], Object.assign([1], { extra: true }), Array(200).fill(7), 'abcdefghijklmnopqrstuvwxyz'.split(''));
console.log(Object.create(null), Object.create({ a: 1 }), { get a() {}, set b(x) {}, 'c-d': 1, [Symbol('e')]: 2 }, /a/g, new Date(0));
console.log((function () { return arguments; })(1, 2), new Float32Array(2), new ArrayBuffer(2), new DataView(new ArrayBuffer(1)));
const circle = { text: "it's\nlong".repeat(12) };
circle.self = [circle];
console.log(circle, new WeakRef(map).constructor, JSON, Math.PI, new Uint8Array(20000).subarray(0, 3), new Int32Array(20000));
console.log({ [util.inspect.custom]: (depth, options, inspect) => `<${depth} ${inspect('x', options)}>` }, new (class { [Symbol.toStringTag] = 'T'; })());
console.log(util.inspect({ b: 1, a: { c: 'x' } }, { sorted: true, colors: true }), util.inspect(circle, { depth: 0, compact: false }));
console.log(util.format('%s|%d|%i|%f|%j|%O|%c|%%', new Point(), '1.5', 2.7, '1e3', circle, [1], 'css'), '100%', 5);
process.env.ONLY = 1;
console.log(util.inspect(process.env).includes("ONLY: '1'"), `${process}`, `${console}`, `${performance}`, `${globalThis}`);
console.log(util.inspect(setTimeout(() => {}, 1)).split('\n').slice(0, 3), [[[setImmediate(() => {})]]], Array.prototype, Point.prototype);
import('node:os').then((os) => console.log(util.inspect(os, { depth: -1 }), util.types.isModuleNamespaceObject(os)));
