// SharedArrayBuffer. A view on one is a Proxy, so that Python hears of each access; see shared_memory.py.
import { addressOf, call, getter, send } from '../core/host.js';
import { address, classId } from '../core/natives.js';
import { here } from '../core/stack.js';

const { apply, construct } = Reflect;
const NativeSharedArrayBuffer = SharedArrayBuffer;
const SHARED = classId(new SharedArrayBuffer(0));
const sizeOfShared = getter(SharedArrayBuffer.prototype, 'byteLength');

const isShared = (value) => classId(value) === SHARED;

/** Set while an atomic operation is under way, which tells Python not to let another thread in. */
export const busy = new Uint8Array(1);

const memories = new WeakMap(); // buffer -> { number, size }; the number is 0 until Python knows of it
const buffers = { __proto__: null }; // by number. Python keeps their addresses, so they are never freed
const views = new WeakMap(); // proxy -> { target, memory, offset, size, width }

let credit = 0;

/** After this, the next access asks Python again. */
export function dropCredit() {
  if (credit > 0) send('shared.unused');
  credit = 0;
}

function memoryOf(buffer) {
  if (!memories.has(buffer)) memories.set(buffer, { buffer, number: 0 });
  return memories.get(buffer);
}

function map(buffer, number) {
  const memory = memoryOf(buffer);
  memory.number ||= call('shared.map', number, address(buffer), sizeOfShared(buffer), addressOf(busy));
  buffers[memory.number] = buffer;
  return memory.number;
}

/** The number by which Python and other threads know this buffer. */
export const share = (buffer) => map(buffer, null);

export function receiveShared(number, size) {
  if (!buffers[number]) map(new NativeSharedArrayBuffer(size), number);
  return buffers[number];
}

/** Wait for the turn of an access to a view's element, or to all of it if there is no index. */
export function touch(view, index, writes) {
  if (--credit >= 0) return;
  const { memory, offset, size, width } = view;
  const [start, length] = index === undefined ? [offset, size] : [offset + index * width, width];
  credit = 0;
  if (start < offset + size) credit = call('shared.access', share(memory.buffer), start, length, writes, here());
}

/** What lies behind a view on shared memory; undefined for any other value. */
export const sharedView = (value) => views.get(value);

export const unwrapped = (value) => views.get(value)?.target ?? value;

const CHANGES = /^(set|fill|copyWithin|sort|reverse)/;

let watching = true;

/** The engine refuses a Proxy from the constructor that it calls here. */
function subarray(target, [start, end]) {
  const range = [+start || 0, end === undefined ? end : +end];
  watching = false;
  try {
    return watched(apply(TypedArray.prototype.subarray, target, range));
  } finally {
    watching = true;
  }
}

function method(view, proxy, native, key) {
  return function (...values) {
    const name = String(key);
    if (/^[gs]et./.test(name)) touch({ ...view, offset: view.offset + (values[0] >>> 0), size: name.replace(/\D/g, '') / 8 }, undefined, name[0] === 's');
    else if (name === 'subarray') return subarray(view.target, values);
    else touch(view, undefined, CHANGES.test(name));
    const result = apply(native, unwrapped(this), values.map(unwrapped));
    return result === view.target ? proxy : result;
  };
}

function watched(target) {
  const width = target.BYTES_PER_ELEMENT ?? 1;
  const view = { target, memory: memoryOf(target.buffer), offset: target.byteOffset, size: target.byteLength, width };
  view.length = view.size / width;
  const ask = (key, writes) => {
    credit = 0;
    if (typeof key === 'string' && key >>> 0 == key) touch(view, +key, writes); // eslint-disable-line eqeqeq
  };
  const proxy = new Proxy(target, {
    get(_, key) {
      if (--credit < 0) ask(key, false);
      const value = target[key];
      if (typeof value === 'number') return value;
      if (key === INSPECT) return () => (touch(view, undefined, false), target);
      return typeof value === 'function' && key !== 'constructor' ? method(view, proxy, value, key) : value;
    },
    set(_, key, value) {
      if (--credit < 0) ask(key, true);
      target[key] = value;
      return true;
    },
  });
  views.set(proxy, view);
  return proxy;
}

const INSPECT = Symbol.for('nodejs.util.inspect.custom');

/** The constructors of views, by name, as programs see them. */
export const viewTypes = { __proto__: null };

const TypedArray = Object.getPrototypeOf(Uint8Array);
for (const name of Object.getOwnPropertyNames(globalThis).filter((key) => /^(\w+Array|DataView)$/.test(key))) {
  const Native = globalThis[name];
  if (Native !== DataView && Object.getPrototypeOf(Native) !== TypedArray) continue;
  const View = new Proxy(Native, {
    construct(_, values, newTarget) {
      const view = construct(Native, values, newTarget);
      return watching && isShared(values[0]) ? watched(view) : view;
    },
  });
  viewTypes[name] = globalThis[name] = Native.prototype.constructor = View;
}

const { isView } = ArrayBuffer;
ArrayBuffer.isView = { isView: (value) => isView(unwrapped(value)) }.isView;
