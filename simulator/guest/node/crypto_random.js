// Random bytes, integers and UUIDs.
import { invalidArgType, outOfRange, validateFunction, validateNumber } from '../core/codes.js';
import { Buffer } from './buffer.js';
import { sourceOf } from './crypto_calls.js';
import { DOMException } from './dom_exception.js';
import { bytesOf, encodings } from './encodings.js';
import { isBinary, runSync, runWithCallback, runWithPromise, toBuffer } from './pool_calls.js';
import { customPromisify } from './promisify.js';
import { queueTick } from './ticks.js';
import types from './types.js';

const LARGEST = 2 ** 31 - 1;
const INTEGER_BYTES = 6;
const INTEGER_RANGE = 2 ** (8 * INTEGER_BYTES) - 1;

const draw = (name, size, result, source = '') => ({
  api: `crypto.${name}`,
  values: [size, source],
  needless: size === 0,
  result: (bytes = new ArrayBuffer(0)) => result(bytes),
});

function toCount(value, name, unit, most) {
  validateNumber(value, name);
  if (!(value >= 0 && value * unit <= most)) throw outOfRange(name, `>= 0 && <= ${most}`, value * unit);
  return (value * unit) >>> 0;
}

/** Asked for no bytes, Node calls back before it returns. */
function deliver(plan, callback) {
  if (plan.needless) callback(null, plan.result());
  else runWithCallback(plan, callback);
}

const bytesPlan = (size, source) => draw('randomBytes', toCount(size, 'size', 1, LARGEST), toBuffer, source);

function randomBytes(size, callback) {
  if (callback === undefined) return runSync(bytesPlan(size));
  validateFunction(callback, 'callback');
  return deliver(bytesPlan(size, sourceOf(callback)), callback);
}
Object.defineProperty(randomBytes, customPromisify, {
  value: { randomBytes: (size) => runWithPromise(() => bytesPlan(size)) }.randomBytes,
});

function fillPlan(name, target, offset = 0, count = undefined) {
  if (!isBinary(target)) throw invalidArgType('buf', ['ArrayBuffer', 'ArrayBufferView'], target);
  const [all, unit] = [bytesOf(target), target.BYTES_PER_ELEMENT ?? 1];
  const start = toCount(offset, 'offset', unit, all.length);
  const size = count === undefined ? all.length - start : toCount(count, 'size', unit, LARGEST);
  if (start + size > all.length) throw outOfRange('size + offset', `<= ${all.length}`, start + size);
  return draw(name, size, (bytes) => {
    if (all.length) all.set(bytesOf(bytes), start); // unless it has been transferred meanwhile
    return target;
  });
}

function randomFill(target, ...rest) {
  const callback = rest.pop();
  validateFunction(callback, 'callback');
  deliver(fillPlan('randomFill', target, ...rest), callback);
}

/** Bytes that are drawn in bulk, so that most calls need no job. */
class Store {
  #bytes = Buffer.alloc(0);
  #used = 0;

  constructor(name, size) {
    this.refill = draw(name, size, (bytes) => {
      [this.#bytes, this.#used] = [toBuffer(bytes), 0];
    });
  }

  get isEmpty() {
    return this.#used === this.#bytes.length;
  }

  take(size) {
    if (this.isEmpty) runSync(this.refill);
    return this.#bytes.subarray(this.#used, (this.#used += size));
  }
}

const integers = new Store('randomInt', 1024 * INTEGER_BYTES);
const uuids = new Store('randomUUID', 128 * 16);
const waitingForIntegers = [];

function randomInt(...values) {
  const hasMin = values[1] !== undefined && typeof values[1] !== 'function';
  const [min, max, callback] = hasMin ? values : [0, ...values];
  if (callback !== undefined) validateFunction(callback, 'callback');
  if (!Number.isSafeInteger(min)) throw invalidArgType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw invalidArgType('max', 'a safe integer', max);
  const range = max - min;
  if (range <= 0) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  if (range > INTEGER_RANGE) throw outOfRange(hasMin ? 'max - min' : 'max', `<= ${INTEGER_RANGE}`, range);

  while (!callback || !integers.isEmpty) {
    const drawn = integers.take(INTEGER_BYTES).readUIntBE(0, INTEGER_BYTES);
    if (drawn >= INTEGER_RANGE - (INTEGER_RANGE % range)) continue; // it would favour the low numbers
    const number = min + (drawn % range);
    return callback ? queueTick('crypto.randomInt', callback, [undefined, number]) : number;
  }
  if (waitingForIntegers.push([min, max, callback]) === 1) {
    runWithCallback(integers.refill, () => waitingForIntegers.splice(0).forEach((asked) => randomInt(...asked)));
  }
  return undefined;
}

export function randomUUID() {
  const bytes = uuids.take(16);
  bytes[6] = 0x40 | (bytes[6] & 0x0f);
  bytes[8] = 0x80 | (bytes[8] & 0x3f);
  return encodings.hex.decode(bytes).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

export function getRandomValues(array) {
  if (!types.isTypedArray(array) || array[Symbol.toStringTag].startsWith('Float')) {
    throw new DOMException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
  }
  if (array.byteLength > 65536) {
    throw new DOMException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
  }
  return runSync(fillPlan('getRandomValues', array));
}

export default {
  randomBytes,
  randomFill,
  randomFillSync: (target, offset, size) => runSync(fillPlan('randomFill', target, offset, size)),
  randomInt,
  randomUUID,
  getRandomValues,
};
