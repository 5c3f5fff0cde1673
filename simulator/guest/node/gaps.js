// What is not simulated says so: it exists, and stops the run with its name when it is used.
//
// names.json lists what real Node has, by path; tests/simulator/list_names.cjs explains and rewrites it.
import { unsupported } from '../core/stack.js';
import { inspect } from './inspect.js';
import names from './names.json';

const { defineProperty, ownKeys } = Reflect;
const membersOf = (path) => names[path].join(' ').split(' ').filter(Boolean);

export const MODULE_NAMES = Object.keys(names).filter((path) => !path.includes('.') && path !== 'globalThis');

export const isFunctionModule = (name) => membersOf(name).includes('()');

/** Code that only wonders what kind of value it holds asks for these. */
const PROBES = ['then', '__esModule', 'toJSON', 'prototype'];

/** A function that stops the run when it is called or constructed. Its properties are more of the same. */
export function standIn(path, kind = 'function') {
  const stop = () => unsupported(path.replace(/^globalThis\.|\.prototype(?=\.)/, ''));
  const target = kind === 'data' ? {} : function () {};
  if (kind !== 'data') defineProperty(target, 'name', { value: path.slice(path.lastIndexOf('.') + 1) });
  const traps = {
    apply: stop,
    construct: stop,
    get(_, key) {
      if (typeof key === 'symbol' || key in target || PROBES.includes(key)) return target[key];
      return standIn(`${path}.${key}`, 'unknown');
    },
  };
  if (kind !== 'function') {
    // We have no value to give, so looking at one must stop the run too.
    for (const key of [Symbol.toPrimitive, Symbol.iterator, Symbol.asyncIterator, inspect.custom]) {
      defineProperty(target, key, { value: stop, configurable: true });
    }
    traps.ownKeys = stop;
  }
  return new Proxy(target, traps);
}

function fill(path, object) {
  for (const member of membersOf(path)) {
    const [name, mark] = member.split(/(?=[(=])/);
    if (member === '()' || Reflect.has(object, name)) continue;
    const value = mark?.[0] === '=' ? mark === '=true' : standIn(`${path}.${name}`, mark ? 'function' : 'data');
    const enumerable = path === 'globalThis' ? /^[a-z]/.test(name) : !path.endsWith('.prototype');
    defineProperty(object, name, { value, enumerable, writable: true, configurable: true });
  }
}

/** Add what Node has at `root`, and under it, to `object`. */
export function fillGaps(root, object) {
  fill(root, object);
  const nested = ownKeys(names).filter((path) => path.startsWith(`${root}.`));
  for (const path of nested) {
    const inner = path.split('.').slice(1).reduce((outer, key) => outer?.[key], object);
    if (inner) fill(path, inner);
  }
  return object;
}
