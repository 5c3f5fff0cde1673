const show = async (f) => { try { await f(); console.log('no error'); } catch (e) { console.log(`${e}`); } };
const user = { name: 'Ada', tags: ['a'], save() { return this; } };
const find = (id) => (id ? user : undefined);
async function load() { return undefined; }
class Queue {
  #jobs = [];
  constructor() { this.limit = 1; }
  get size() { return this.#jobs.length; }
  add(job) { this.#jobs.push(job); this.drian(); }
  resize() { this.size = 2; }
  count() { return this.#jobs.length; }
}
const cases = [
  () => console.lgo(find(1)),
  () => console.log(user.sav()),
  () => console.log(`${user.name.toUppercase()}!`),
  () => user.save().then(() => console.log('saved')),
  () => user.tags.forEach((tag) => {
    console.log(tag.trimmed(
      user.name,
      String(1),
    ));
  }),
  () => { const done = undefined; done(null, find(1)); },
  () => { (function (callback) { callback(new Error('x')); })(); },
  () => setTimeout(() => {}, 1).then(find),
  () => new Promise((resolve) => resolve(1)).than(find),
  () => Promise.all([1]).map((x) => x),
  () => load().forEach(find),
  () => {
    String('no semicolon')
    (function () {})();
  },
  () => new Queue().add(1),
  () => { 'use strict'; new Queue().resize(); },
  () => { const { count } = new Queue(); count(); },
  () => new Queue().count.call({}),
  () => Queue(),
  () => new find(),
  () => new user.Model(find(1)),
  () => {
    const before = find(1);
    const { name, age } = find(0);
  },
  () => {
    const { name } = user;
    const { city } = user.address;
  },
  () => { const nobody = null; const { id } = nobody; },
  () => { function greet({ name }) { return name; } greet(); },
  () => { const { address: { city } } = user; },
  async () => {
    await null;
    const { rows } = await load();
  },
  async () => { const [first] = await load(); },
  async () => { const [first] = load(); },
  () => { const [first] = find(0); },
  () => { const [first] = user.missing; },
  () => { for (const tag of user) console.log(tag); },
  () => { for (const tag of user.missing) console.log(tag); },
  () => { for (const row of load()) console.log(row); },
  () => { for (const [key, value] of user) console.log(key); },
  async () => { for await (const row of user) console.log(row); },
  async () => { for await (const row of load()) console.log(row); },
  async () => (await find(1)).tags.last(),
  () => Promise.all(load(), load()),
  () => Promise.all(),
  () => Promise.any([Promise.reject(1)]),
  () => [...user],
  () => user.tags.map(console.log('too early')),
  () => user.tags.map('name'),
  () => new Promise(),
  () => { const total = 0; for (const n of [1]) total += n; },
  () => { 'use strict'; const name = Object.freeze({ name: 1 }); name.name = 2; },
  () => { console.log(later); let later; },
  () => { class Worker extends Queue { constructor() { this.id = 1; } } new Worker(); },
  () => { const again = () => again(); again(); },
  () => { throw new TypeError('not a function'); },
  () => { throw new (class extends RangeError {})('invalid array length'); },
  () => { throw TypeError("cannot read property 'a' of null"); },
];
(async () => { for (const one of cases) await show(one); })();
