const attempt = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
const util = require('node:util');
const loop = () => { const a = { n: 1 }; a.self = a; return a; };
const pairs = [[NaN, NaN], [0, -0], [[, 1], [undefined, 1]], [loop(), loop()], [new Date(1), new Date(2)], [/a/g, /a/g],
  [new Set([{ a: 1 }, 2]), new Set([2, { a: 1 }])], [new Map([[{}, 1]]), new Map([[{}, 2]])], [Object.create(null), {}],
  [Buffer.from('a'), Buffer.from('a')], [Buffer.from('a'), new Uint8Array([97])], [new (class A {})(), {}], [Object(1), Object(2)],
  [{ [Symbol.iterator]: 1 }, {}], [new Error('a'), new Error('a')], [new URL('a:b'), new URL('a:c')], [{ a: undefined }, { b: undefined }]];
console.log(pairs.map(([a, b]) => +util.isDeepStrictEqual(a, b)).join(''));
for (const value of [async () => {}, Promise.resolve(), { then() {} }, new Proxy({}, {}), Buffer.alloc(0), new Error(), new Map().keys()]) {
  console.log(Object.keys(util.types).filter((name) => util.types[name](value)).join());
}
function Job() {}
util.inherits(Job, require('events'));
console.log(new Job().emit('x'), Job.super_.name);
process.on('warning', (w) => console.log(w.name, w.code, w.message));
const old = util.deprecate((x) => x + 1, 'use the new one', 'DEP_X');
console.log(old(1), old(2), util.styleText('red', 'plain'), util.styleText(['bold', 'red'], 'x', { validateStream: false }));
const store = { value: 1, get(key, callback) { callback(null, this.value + key, 'ignored'); } };
util.promisify(store.get).call(store, 1).then(console.log);
console.log(util.promisify(store.get).name, util.callbackify(async function save(a) {}).name);
attempt(() => util.promisify('f'));
attempt(() => util.inherits(Job));
util.debuglog('quiet')('unseen');
