// Buffer. npm's port has no pool, no base64url and none of Node's error codes, and converts text in JavaScript.
import {
  invalidArgType,
  invalidArgValue,
  nodeError,
  outOfRange,
  validateArray,
  validateInteger,
  validateNumber,
} from '../core/codes.js';
import { unsupported } from '../core/stack.js';
import { numberMethods, outOfBounds } from './buffer_numbers.js';
import { bytesOf, encodingNamed, encodings, fittingUtf8, isUtf8, normalizeEncoding } from './encodings.js';
import { inspect } from './inspect.js';
import types from './types.js';
import { warnOnce } from './warnings.js';

const Bytes = Uint8Array;
const { isAnyArrayBuffer, isArrayBufferView, isTypedArray, isUint8Array } = types;
const { max, min, trunc } = Math;
const { fill, indexOf, lastIndexOf, subarray } = Bytes.prototype;
const [MAX_LENGTH, MAX_STRING_LENGTH] = [Number.MAX_SAFE_INTEGER, 536870888];

/** The slabs that small Buffers share. Node refuses to transfer them. */
export const untransferable = new WeakSet();

class PlainBuffer extends Bytes {}

export const Buffer = function Buffer(value, encodingOrOffset, length) {
  const advice = 'Please use the Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.';
  warnOnce(`Buffer() is deprecated due to security and usability issues. ${advice}`, 'DeprecationWarning', 'DEP0005');
  return typeof value === 'number' ? Buffer.alloc(value) : Buffer.from(value, encodingOrOffset, length);
};
Buffer.prototype = Object.defineProperty(PlainBuffer.prototype, 'constructor', { value: Buffer });
Object.setPrototypeOf(Buffer, Bytes);
Object.defineProperty(Buffer, Symbol.species, { value: PlainBuffer, configurable: true });

let slab;
let used = 0;

function allocate(size) {
  if (size === 0 || size >= Buffer.poolSize >>> 1) return new PlainBuffer(size);
  if (!slab || used + size > slab.byteLength) {
    untransferable.add((slab = new ArrayBuffer(Buffer.poolSize)));
    used = 0;
  }
  const buffer = new PlainBuffer(slab, used, size);
  used = (used + buffer.length + 7) & ~7;
  return buffer;
}

function copyOf(items) {
  const buffer = allocate(items.length > 0 ? items.length : 0);
  buffer.set(items);
  return buffer;
}

function over(memory, offset, length) {
  // Other threads would not see its writes.
  if (types.isSharedArrayBuffer(memory)) unsupported('a Buffer over a SharedArrayBuffer');
  const start = +offset || 0;
  if (start > memory.byteLength) throw outOfBounds('offset');
  if (start + +length > memory.byteLength) throw outOfBounds('length');
  return new PlainBuffer(memory, start, length === undefined ? undefined : max(0, +length || 0));
}

function validateBytes(value, name) {
  if (!isUint8Array(value)) throw invalidArgType(name, ['Buffer', 'Uint8Array'], value);
}

const validateSize = (size) => validateNumber(size, 'size', 0, MAX_LENGTH);

function position(value, name, fallback, limit = MAX_LENGTH) {
  if (value === undefined) return fallback;
  validateInteger(value, name, 0, limit);
  return value;
}

function compare(a, b) {
  const shared = min(a.length, b.length);
  for (let i = 0; i < shared; i++) if (a[i] !== b[i]) return a[i] < b[i] ? -1 : 1;
  return Math.sign(a.length - b.length);
}

function search(buffer, value, from, encoding, forwards) {
  if (typeof from === 'string') [from, encoding] = [undefined, from];
  let start = Number.isNaN(+from) ? (forwards ? 0 : buffer.length) : trunc(+from);
  if (typeof value === 'number') return (forwards ? indexOf : lastIndexOf).call(buffer, value & 255, start);
  if (typeof value !== 'string' && !isUint8Array(value)) {
    throw invalidArgType('value', ['number', 'string', 'Buffer', 'Uint8Array'], value);
  }
  if (start < 0) start += buffer.length;
  if (start < 0 && !forwards) return -1;
  const { decode } = encodings.latin1;
  const needle = decode(typeof value === 'string' ? encodingNamed(encoding).encode(value) : value);
  return decode(buffer)[forwards ? 'indexOf' : 'lastIndexOf'](needle, start);
}

function swap(buffer, size) {
  if (buffer.length % size) {
    throw nodeError(RangeError, 'ERR_INVALID_BUFFER_SIZE', `Buffer size must be a multiple of ${size * 8}-bits`);
  }
  for (let i = 0; i < buffer.length; i += size) buffer.subarray(i, i + size).reverse();
  return buffer;
}

Object.assign(Buffer, {
  poolSize: 8192,

  from(value, encodingOrOffset, length) {
    if (typeof value === 'string') {
      const bytes = encodingNamed(typeof encodingOrOffset === 'string' ? encodingOrOffset : '').encode(value);
      return bytes.length < Buffer.poolSize >>> 1 ? copyOf(bytes) : new PlainBuffer(bytes.buffer, 0, bytes.length);
    }
    if (typeof value === 'object' && value) {
      if (isAnyArrayBuffer(value)) return over(value, encodingOrOffset, length);
      const inner = value.valueOf?.();
      if (inner && inner !== value && ['string', 'object'].includes(typeof inner)) {
        return Buffer.from(inner, encodingOrOffset, length);
      }
      if (value.length !== undefined || isAnyArrayBuffer(value.buffer)) {
        return copyOf(typeof value.length === 'number' ? value : []);
      }
      if (value.type === 'Buffer' && Array.isArray(value.data)) return copyOf(value.data);
      const text = value[Symbol.toPrimitive]?.('string');
      if (typeof text === 'string') return Buffer.from(text, encodingOrOffset);
    }
    throw invalidArgType('first argument', ['string', 'Buffer', 'ArrayBuffer', 'Array', 'Array-like Object'], value);
  },

  copyBytesFrom(view, offset, length) {
    if (!isTypedArray(view)) throw invalidArgType('view', 'TypedArray', view);
    const start = position(offset, 'offset', 0);
    return copyOf(bytesOf(view.subarray(start, start + position(length, 'length', view.length))));
  },

  of: (...items) => new PlainBuffer(items),

  alloc(size, value, encoding) {
    validateSize(size);
    const buffer = new PlainBuffer(size);
    return value === undefined || size === 0 ? buffer : buffer.fill(value, 0, buffer.length, encoding);
  },

  allocUnsafe(size) {
    validateSize(size);
    return allocate(size);
  },

  allocUnsafeSlow: (size) => Buffer.alloc(size),

  isBuffer: (value) => value instanceof Buffer,

  compare(a, b) {
    validateBytes(a, 'buf1');
    validateBytes(b, 'buf2');
    return compare(a, b);
  },

  isEncoding: (name) => typeof name === 'string' && name !== '' && normalizeEncoding(name) !== undefined,

  concat(list, length) {
    validateArray(list, 'list');
    list.forEach((item, i) => validateBytes(item, `list[${i}]`));
    const total = list.reduce((sum, item) => sum + item.length, 0);
    const buffer = allocate(list.length && position(length, 'length', total));
    let end = 0;
    for (const item of list) end += Buffer.prototype.copy.call(item, buffer, end);
    return buffer;
  },

  byteLength(value, encoding) {
    if (typeof value === 'string') return encodings[normalizeEncoding(encoding) ?? 'utf8'].encode(value).length;
    if (isArrayBufferView(value) || isAnyArrayBuffer(value)) return value.byteLength;
    throw invalidArgType('string', ['string', 'Buffer', 'ArrayBuffer'], value);
  },
});

Object.assign(Buffer.prototype, numberMethods, {
  copy(target, targetStart, sourceStart, sourceEnd = this.length) {
    if (!isArrayBufferView(target)) throw invalidArgType('target', ['Buffer', 'Uint8Array'], target);
    const [at, start, end] = [targetStart, sourceStart, sourceEnd].map((value) => Math.floor(value) || 0);
    if (at < 0) throw outOfRange('targetStart', '>= 0', at);
    validateNumber(start, 'sourceStart', 0, this.length);
    if (end < 0) throw outOfRange('sourceEnd', '>= 0', end);
    const part = subarray.call(this, start, min(end, start + max(0, target.byteLength - at)));
    if (part.length) bytesOf(target).set(part, at);
    return part.length;
  },

  toString(encoding, start, end) {
    const whole = start === undefined && end === undefined;
    return encodingNamed(encoding).decode(
      whole ? this : subarray.call(this, max(0, start), max(0, end ?? this.length)),
    );
  },

  equals(other) {
    validateBytes(other, 'otherBuffer');
    return this.length === other.length && compare(this, other) === 0;
  },

  [inspect.custom](depth, options) {
    const limit = exports.INSPECT_MAX_BYTES;
    const hidden = this.length - limit;
    const shown = encodings.hex.decode(subarray.call(this, 0, limit)).replace(/..(?=.)/g, '$& ');
    const more = hidden > 0 ? ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}` : '';
    const extras = hidden > 0 ? [] : Object.entries(this).slice(this.length);
    const listed = extras.map(([key, value]) => `${key}: ${inspect(value, { ...options, breakLength: Infinity })}`);
    return `<Buffer ${[shown + more, ...listed].filter(Boolean).join(', ')}>`;
  },

  compare(target, targetStart, targetEnd, sourceStart, sourceEnd) {
    validateBytes(target, 'target');
    const part = (bytes, name, start, end) =>
      bytes.subarray(position(start, `${name}Start`, 0), position(end, `${name}End`, bytes.length, bytes.length));
    return compare(part(this, 'source', sourceStart, sourceEnd), part(target, 'target', targetStart, targetEnd));
  },

  indexOf(value, from, encoding) {
    return search(this, value, from, encoding, true);
  },

  lastIndexOf(value, from, encoding) {
    return search(this, value, from, encoding, false);
  },

  includes(value, from, encoding) {
    return search(this, value, from, encoding, true) !== -1;
  },

  fill(value, offset, end, encoding) {
    if (typeof value === 'string' && typeof offset === 'string') [offset, end, encoding] = [0, undefined, offset];
    if (typeof value === 'string' && typeof end === 'string') [end, encoding] = [undefined, end];
    const part = subarray.call(this, position(offset, 'offset', 0), position(end, 'end', this.length, this.length));
    if (value === '' || (typeof value !== 'string' && !isArrayBufferView(value))) {
      fill.call(part, value);
      return this;
    }
    const pattern = typeof value === 'string' ? encodingNamed(encoding).encode(value) : bytesOf(value);
    if (!pattern.length) throw invalidArgValue('value', value);
    part.set(pattern.subarray(0, part.length));
    for (let done = pattern.length; done < part.length; done *= 2) part.copyWithin(done, 0, done);
    return this;
  },

  write(text, offset, length, encoding) {
    if (typeof offset === 'string' && length === undefined) [offset, encoding] = [0, offset];
    if (typeof length === 'string') [length, encoding] = [undefined, length];
    const start = position(offset, 'offset', 0, this.length);
    const room = min(this.length - start, position(length, 'length', this.length, this.length));
    if (typeof text !== 'string') throw nodeError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
    const codec = encodingNamed(encoding);
    const bytes = codec.encode(text);
    const part =
      codec === encodings.utf8
        ? fittingUtf8(bytes, room)
        : bytes.subarray(0, codec === encodings.utf16le ? room & ~1 : room);
    this.set(part, start);
    return part.length;
  },

  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },

  subarray,
  slice: subarray,

  swap16() {
    return swap(this, 2);
  },

  swap32() {
    return swap(this, 4);
  },

  swap64() {
    return swap(this, 8);
  },
});
Buffer.prototype.toLocaleString = Buffer.prototype.toString;

const exports = {
  Buffer,
  isUtf8: (data) => isUtf8(bytesOf(data)),
  isAscii: (data) => bytesOf(data).every((byte) => byte < 128),
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  constants: { MAX_LENGTH, MAX_STRING_LENGTH },
  INSPECT_MAX_BYTES: 50,
};

export default exports;
