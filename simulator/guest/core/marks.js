// What the marks in a program's source call; see source/marks.py. A program can call these too, and gains
// nothing by it: each only spends virtual time, names a line, or does what `require` can.
import { idle, poll, spin } from '../node/clock.js';
import { importer } from '../node/esm.js';
import { load } from '../node/module.js';
import { call, getter } from './host.js';
import { evaluate } from './natives.js';
import { announceAwait, announceEach } from './promises.js';
import { laps, recall, recalled, sum } from './skipping.js';

const withPlace = (mark) => (place, ...rest) => mark(`${place}`, ...rest);

globalThis.marks = Object.freeze({
  wait: (value, place) => announceAwait(value, `${place}`),
  each: (iterable, place) => announceEach(iterable, `${place}`),
  spin: withPlace(spin),
  idle: withPlace(idle),
  laps: withPlace(laps),
  recall: withPlace(recall),
  recalled,
  sum,
  poll,
  importer,
  preload: (path) => void load(`${path}`),
});
evaluate('const $ll = globalThis.marks; delete globalThis.marks;', 'node:internal');

const MARK = /\/\*«(.*?)\*\/.*?(\/\*»\*\/|$)/g; // an arrow function's text can end inside one
const { apply } = Reflect;
const { toString } = Function.prototype;
const fileName = getter(Function.prototype, 'fileName');

/** Source text as the program wrote it. */
const unmarked = (source) => source.replace(MARK, '$1');

const isHidden = (path) => path?.[0] === '/' && call('module.isHidden', path);

/** For a function of a hidden file: a name by which Python knows its text. The text itself stays out of reach. */
export const hiddenTextOf = (given) => isHidden(fileName(given)) && call('text.keep', apply(toString, given, []));

Function.prototype.toString = {
  toString() {
    const source = apply(toString, this, []);
    const path = fileName(this);
    const isWithheld = path === 'node:internal' || isHidden(path);
    return isWithheld ? `function ${this.name}() { [native code] }` : unmarked(source);
  },
}.toString;
