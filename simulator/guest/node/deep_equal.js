// Deep equality, strict and loose, by the rules of node:assert.
import { bytesOf, encodings } from './encodings.js';
import types from './types.js';
import { isURL } from './url.js';

const { getPrototypeOf, is, keys } = Object;
const { propertyIsEnumerable, toString } = Object.prototype;
const isObject = (value) => typeof value === 'object' && value !== null;
const isError = (value) => types.isNativeError(value) || value instanceof Error;
const hex = (data) => encodings.hex.decode(bytesOf(data));

export const looselyEqual = (a, b) => a == b || (a !== a && b !== b); // eslint-disable-line eqeqeq

class Comparison {
  #strict;
  /** The pairs that are being compared further up. Meeting one again proves nothing, so it counts as equal. */
  #open = new Map();

  constructor(strict) {
    this.#strict = strict;
  }

  equal(a, b) {
    if (!isObject(a) || !isObject(b))
      return this.#strict ? is(a, b) : !isObject(a) && !isObject(b) && looselyEqual(a, b);
    if (a === b || this.#open.get(a)?.has(b)) return true;
    if (this.#strict && !this.#sameClass(a, b)) return false;
    if (toString.call(a) !== toString.call(b) || Array.isArray(a) !== Array.isArray(b)) return false;
    if (!this.#open.has(a)) this.#open.set(a, new Set());
    this.#open.get(a).add(b);
    const result = this.#sameContents(a, b) && (types.isTypedArray(a) || this.#sameProperties(a, b));
    this.#open.get(a).delete(b);
    return result;
  }

  #sameClass(a, b) {
    return (
      getPrototypeOf(a) === getPrototypeOf(b) ||
      (typeof a.constructor === 'function' && a.constructor === b.constructor)
    );
  }

  /** What is not in the properties. */
  #sameContents(a, b) {
    const same = (...names) => names.every((name) => this.equal(a[name], b[name]));
    if (Array.isArray(a)) return a.length === b.length;
    if (types.isDate(a) || types.isBoxedPrimitive(a)) return is(a.valueOf(), b.valueOf());
    if (types.isRegExp(a)) return same('source', 'flags', 'lastIndex');
    if (isError(a)) return isError(b) && same('name', 'message', 'cause', 'errors');
    if (types.isTypedArray(a) && !this.#strict) return a.length === b.length && a.every((item, i) => item === b[i]);
    if (types.isArrayBufferView(a) || types.isAnyArrayBuffer(a)) return hex(a) === hex(b);
    if (types.isSet(a) || types.isMap(a)) return a.size === b.size && this.#sameEntries(a, b);
    if (isURL(a)) return same('href');
    return !types.isWeakMap(a) && !types.isWeakSet(a) && !types.isPromise(a);
  }

  /** Each entry of one collection needs a partner of its own in the other, in any order. */
  #sameEntries(a, b) {
    const isSet = types.isSet(a);
    const unmatched = new Map(b.entries());
    return [...a.entries()].every(([key, value]) => {
      const fits = (other) => this.equal(key, other) && (isSet || this.equal(value, unmatched.get(other)));
      if (unmatched.has(key) && fits(key)) return unmatched.delete(key);
      return unmatched.keys().some((other) => fits(other) && unmatched.delete(other));
    });
  }

  #sameProperties(a, b) {
    const [mine, theirs] = [a, b].map((object) => {
      const symbols = this.#strict ? Object.getOwnPropertySymbols(object) : [];
      return [...keys(object), ...symbols.filter((symbol) => propertyIsEnumerable.call(object, symbol))];
    });
    return (
      mine.length === theirs.length &&
      mine.every((key) => propertyIsEnumerable.call(b, key) && this.equal(a[key], b[key]))
    );
  }
}

export const isDeepEqual = (a, b) => new Comparison(false).equal(a, b);
export const isDeepStrictEqual = (a, b) => new Comparison(true).equal(a, b);
