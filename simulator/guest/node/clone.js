// The structured clone algorithm, with what Node loses and what it refuses. A value becomes JSON text in
// which each array begins with a tag; bytes, shared buffers and ports travel beside it. See clone.py.
import { call, getter, send, takeBytes } from '../core/host.js';
import { address, classId, decodeUtf8, detach, encodeUtf8, proxyTarget } from '../core/natives.js';
import { unsupported } from '../core/stack.js';
import { untransferable } from './buffer.js';
import { DOMException } from './dom_exception.js';
import { env } from './env.js';
import { dropCredit, receiveShared, share, unwrapped, viewTypes } from './shared_memory.js';
import { keys as cryptoKeys } from './types.js';

const { apply, defineProperty } = Reflect;
const { getOwnPropertyDescriptor, getPrototypeOf, hasOwn, keys } = Object;
const { parse, stringify } = JSON;
const LONG = 1 << 16;
const ERRORS = { __proto__: null, Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

const bound = (method) => (self, ...values) => apply(method, self, values);
const sizeOfBuffer = getter(ArrayBuffer.prototype, 'byteLength');
const isDetached = getter(ArrayBuffer.prototype, 'detached');
const BUFFER = classId(new ArrayBuffer(0));

/** Objects that `markAsUncloneable` was given, and the prototypes of Node's own that cannot be cloned. */
export const uncloneable = new WeakSet();

let ports;

/** `ports` has `isPort(value)`, `isOpen(port)`, `giveAway(port)` and `adopt(number)`. */
export function clonePortsWith(value) {
  ports = value;
}

const cloneError = (message) => new DOMException(message, 'DataCloneError');

function refuse(value) {
  const inner = classId(value) === classId(env) ? proxyTarget(value) : value;
  let shown = apply(Object.prototype.toString, inner, []);
  if (typeof value === 'symbol') shown = value.toString();
  else if (typeof inner === 'function') shown = apply(Function.prototype.toString, inner, []);
  else if (!/Array|Generator|Iterator|Symbol/.test(shown)) shown = `#<${inner.constructor?.name || 'Object'}>`;
  throw cloneError(`${shown} could not be cloned.`);
}

/** Writes one value. Nothing reaches Python until all of it has proved cloneable. */
class Writer {
  seen = new Map();
  parts = []; // [buffer, role]
  shared = [];

  constructor(transfers) {
    this.transfers = transfers;
  }

  part(buffer, role) {
    return this.parts.push([buffer, role]) - 1;
  }

  value(value) {
    switch (typeof value) {
      case 'number':
        return value - value === 0 && (value !== 0 || 1 / value > 0) ? `${value}` : `["n","${value === 0 ? '-0' : value}"]`;
      case 'string':
        return value.length < LONG ? stringify(value) : `["t",${this.part(encodeUtf8(value), 'copied')}]`;
      case 'boolean':
        return `${value}`;
      case 'undefined':
        return '["u"]';
      case 'bigint':
        return `["b","${value}"]`;
      case 'object':
        return value === null ? 'null' : this.object(value);
      default:
        return refuse(value);
    }
  }

  object(given) {
    const earlier = this.seen.get(given);
    if (earlier !== undefined) return `["r",${earlier}]`;
    this.seen.set(given, this.seen.size);
    const kind = classId(given);
    if (kind === PLAIN || given === env) return this.plain(given);
    const object = unwrapped(given);
    const write = WRITERS[classId(object)];
    return write ? write(this, object) : refuse(given);
  }

  plain(object) {
    const prototype = getPrototypeOf(object);
    if (uncloneable.has(object) || uncloneable.has(prototype)) throw cloneError('Cannot clone object of unsupported type.');
    if (object === globalThis) refuse(object);
    if (prototype === Object.prototype) return `["o"${this.properties(object)}]`;
    if (cryptoKeys.has(object)) unsupported('cloning a key');
    if (ports.isPort(object)) {
      if (!this.transfers.has(object)) {
        throw cloneError('Object that needs transfer was found in message but not listed in transferList');
      }
      return `["p",${[...this.transfers].filter(ports.isPort).indexOf(object)}]`;
    }
    return object instanceof DOMException ? writeException(this, object) : `["o"${this.properties(object)}]`;
  }

  properties(object) {
    const names = keys(object);
    let text = '';
    for (let i = 0; i < names.length; i++) {
      if (hasOwn(object, names[i])) text += `,${stringify(names[i])},${this.value(object[names[i]])}`;
    }
    return text;
  }

  list(values) {
    let text = '';
    for (let i = 0; i < values.length; i++) text += `,${this.value(values[i])}`;
    return text;
  }
}

const PLAIN = classId({});
const WRITERS = { __proto__: null };
const writes = (sample, write) => (WRITERS[classId(sample)] = write);

const writeException = (writer, error) => `["D"${writer.list([`${error.message}`, `${error.name}`])}]`;

writes([], (writer, array) => {
  const names = keys(array);
  const dense = names.length === array.length && (names.length === 0 || names.at(-1) === `${array.length - 1}`);
  return dense ? `["A"${writer.list(array)}]` : `["a",${array.length}${writer.properties(array)}]`;
});
for (const [tag, Type] of [['m', Map], ['s', Set]]) {
  const forEach = bound(Type.prototype.forEach);
  writes(new Type(), (writer, collection) => {
    const items = [];
    forEach(collection, (value, key) => (Type === Map ? items.push(key, value) : items.push(value)));
    return `["${tag}"${writer.list(items)}]`;
  });
}
for (const sample of [0, '', false, 0n]) {
  const valueOf = bound(Object(sample).valueOf);
  writes(Object(sample), (writer, box) => `["w",${writer.value(valueOf(box))}]`);
}
const timeOf = bound(Date.prototype.getTime);
writes(new Date(0), (writer, date) => `["d",${writer.value(timeOf(date))}]`);
writes(/./, (writer, pattern) => `["x"${writer.list([`${pattern.source}`, `${pattern.flags}`])}]`);
writes(new Error(), (writer, error) => {
  if (error instanceof DOMException) return writeException(writer, error);
  const [message, cause] = ['message', 'cause'].map((name) => getOwnPropertyDescriptor(error, name));
  const { name, stack } = error;
  const stackPart = typeof stack === 'string' ? writer.part(encodeUtf8(stack), 'aside') : -1;
  const fields = [name in ERRORS ? `${name}` : 'Error', message && 'value' in message ? `${message.value}` : undefined];
  return `["e",${stackPart}${writer.list(cause && 'value' in cause ? [...fields, cause.value] : fields)}]`;
});
writes(new ArrayBuffer(0), (writer, buffer) => {
  if (isDetached(buffer)) throw cloneError('An ArrayBuffer is detached and could not be cloned.');
  const part = writer.part(buffer, writer.transfers.has(buffer) ? 'moved' : 'copied');
  return `["B",${part}${buffer.resizable ? `,${+buffer.maxByteLength}` : ''}]`;
});
writes(new SharedArrayBuffer(0), (writer, buffer) => `["S",${writer.shared.push(buffer) - 1}]`);
for (const [name, Type] of Object.entries(viewTypes)) {
  const prototype = name === 'DataView' ? Type.prototype : getPrototypeOf(Type.prototype);
  const [buffer, offset, length] = ['buffer', 'byteOffset', name === 'DataView' ? 'byteLength' : 'length'].map((key) =>
    getter(prototype, key),
  );
  // The whole buffer goes, however little of it the view shows.
  writes(new Type(new ArrayBuffer(8)), (writer, view) => `["v","${name}",${writer.value(buffer(view))},${offset(view)},${length(view)}]`);
}

export function isCloneable(value) {
  try {
    return !!new Writer(new Set()).value(value);
  } catch {
    return false;
  }
}

function checkTransfers(list, source) {
  const transfers = new Set();
  for (const item of list) {
    const isPort = ports.isPort(item);
    if (untransferable.has(item) || (classId(item) === BUFFER && isDetached(item))) {
      throw cloneError('Cannot transfer object of unsupported type.');
    }
    if (!isPort && classId(item) !== BUFFER) throw cloneError('Found invalid value in transferList.');
    if (item === source) throw cloneError('Transfer list contains source port');
    if (isPort && !ports.isOpen(item)) throw cloneError('MessagePort in transfer list is already detached');
    if (transfers.has(item)) throw cloneError(`Transfer list contains duplicate ${isPort ? 'MessagePort' : 'ArrayBuffer'}`);
    transfers.add(item);
  }
  return transfers;
}

/**
 * Give Python the pieces of a message, and detach what is transferred. The next request must be one that
 * sends it, with the text that this returns.
 */
export function serialize(value, transferList = [], source = undefined) {
  const transfers = checkTransfers(transferList, source);
  const writer = new Writer(transfers);
  const text = writer.value(value);
  const { parts } = writer;
  for (const item of transfers) if (classId(item) === BUFFER && !writer.seen.has(item)) writer.part(item, 'unused');
  if (text.length >= LONG) writer.part(encodeUtf8(text), 'aside');
  // A getter may have detached one since it was written.
  if (parts.some(([buffer]) => isDetached(buffer))) throw cloneError('An ArrayBuffer is detached and could not be cloned.');
  for (const buffer of writer.shared) send('clone.shared', share(buffer));
  for (const [buffer, role] of parts) call('clone.part', address(buffer), sizeOfBuffer(buffer), role);
  for (const item of transfers) (classId(item) === BUFFER ? detach : ports.giveAway)(item);
  dropCredit();
  return text.length < LONG ? text : null;
}

const textOf = (buffer) => decodeUtf8(buffer, 0, sizeOfBuffer(buffer));

/** The value of a message from Python, and the ports that came with it. */
export function deserialize([text, parts, shared, portNumbers]) {
  const buffers = parts.map(takeBytes);
  const adopted = portNumbers.map(ports.adopt);
  const seen = [];
  const keep = (object) => (seen[seen.length] = object);
  const hidden = (object, key, value) => defineProperty(object, key, { value, writable: true, configurable: true });

  function fill(object, node, from) {
    for (let i = from; i < node.length; i += 2) {
      const [key, value] = [node[i], read(node[i + 1])];
      if (key in object) defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
      else object[key] = value;
    }
    return object;
  }

  function read(node) {
    if (typeof node !== 'object' || node === null) return node;
    const first = node[1];
    switch (node[0]) {
      case 'o':
        return fill(keep({}), node, 1);
      case 'A': {
        const array = keep([]);
        for (let i = 1; i < node.length; i++) array[i - 1] = read(node[i]);
        return array;
      }
      case 'a':
        return fill(keep(new Array(first)), node, 2);
      case 'u':
        return undefined;
      case 'r':
        return seen[first];
      case 'n':
        return +first;
      case 'b':
        return BigInt(first);
      case 't':
        return textOf(buffers[first]);
      case 'w':
        return keep(Object(read(first)));
      case 'd':
        return keep(new Date(read(first)));
      case 'x':
        return keep(new RegExp(read(first), read(node[2])));
      case 'm': {
        const map = keep(new Map());
        for (let i = 1; i < node.length; i += 2) map.set(read(node[i]), read(node[i + 1]));
        return map;
      }
      case 's': {
        const set = keep(new Set());
        for (let i = 1; i < node.length; i++) set.add(read(node[i]));
        return set;
      }
      case 'e': {
        const error = keep(new ERRORS[node[2]](read(node[3])));
        hidden(error, 'stack', first < 0 ? undefined : textOf(buffers[first]));
        if (node.length > 4) hidden(error, 'cause', read(node[4]));
        return error;
      }
      case 'D':
        return keep(new DOMException(read(first), read(node[2])));
      case 'B': {
        if (node.length === 2) return keep(buffers[first]);
        const resizable = new ArrayBuffer(buffers[first].byteLength, { maxByteLength: node[2] });
        new Uint8Array(resizable).set(new Uint8Array(buffers[first]));
        return keep(resizable);
      }
      case 'S':
        return keep(receiveShared(...shared[first]));
      case 'v': {
        const place = seen.push(undefined) - 1; // the view was numbered before its buffer
        return (seen[place] = new viewTypes[first](read(node[2]), node[3], node[4]));
      }
      default:
        return keep(adopted[first]);
    }
  }

  dropCredit();
  return { value: read(parse(typeof text === 'string' ? text : textOf(takeBytes(text)))), ports: adopted };
}
