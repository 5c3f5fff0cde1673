// fetch's Headers.
import { inspect, inspectAs } from './inspect.js';

function toName(method, name) {
  if (/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return `${name}`.toLowerCase();
  throw new TypeError(`Headers.${method}: "${name}" is an invalid header name.`);
}

function toValue(method, given) {
  const value = `${given}`.trim();
  if (/[\0\r\n]/.test(value)) throw new TypeError(`Headers.${method}: "${value}" is an invalid header value.`);
  return value;
}

export let freeze, asWritten;

export class Headers {
  /** By lower-case name: the name as first given, and the values. */
  #all = new Map();
  #frozen = false;

  constructor(init = {}) {
    const pairs = Object(init) === init && #all in init ? asWritten(init) : init;
    for (const [name, value] of pairs[Symbol.iterator] ? pairs : Object.entries(pairs)) this.append(name, value);
  }

  static {
    freeze = (headers) => void (headers.#frozen = true);
    asWritten = (headers) => [...headers.#all.values()].flatMap(({ name, values }) => values.map((one) => [name, one]));
  }

  #toChange(method, name) {
    if (this.#frozen) throw new TypeError('immutable');
    return toName(method, name);
  }

  append(name, value) {
    const key = this.#toChange('append', name);
    const old = this.#all.get(key) ?? { name: `${name}`, values: [] };
    this.#all.set(key, { name: old.name, values: [...old.values, toValue('append', value)] });
  }

  set(name, value) {
    this.#all.set(this.#toChange('set', name), { name: `${name}`, values: [toValue('set', value)] });
  }

  delete(name) {
    this.#all.delete(this.#toChange('delete', name));
  }

  get(name) {
    const key = toName('get', name);
    return this.#all.get(key)?.values.join(key === 'cookie' ? '; ' : ', ') ?? null;
  }

  has(name) {
    return this.#all.has(toName('has', name));
  }

  getSetCookie() {
    return [...(this.#all.get('set-cookie')?.values ?? [])];
  }

  entries() {
    const valuesOf = (key) => (key === 'set-cookie' ? this.getSetCookie() : [this.get(key)]);
    return [...this.#all.keys()]
      .sort()
      .flatMap((key) => valuesOf(key).map((value) => [key, value]))
      .values();
  }

  keys() {
    return this.entries().map(([name]) => name);
  }

  values() {
    return this.entries().map(([, value]) => value);
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  forEach(callback, self) {
    for (const [name, value] of this) callback.call(self, value, name, this);
  }

  [inspect.custom](depth, options) {
    const shown = Object.fromEntries([...this.#all.values()].map(({ name }) => [name, this.get(name)]));
    return inspectAs(this, shown, depth, options);
  }
}
