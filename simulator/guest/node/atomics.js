// Atomics, which the engine lacks. Only one thread runs at a time, so each operation is a plain one that
// Python does not interrupt.
import { call, getter } from '../core/host.js';
import { here } from '../core/stack.js';
import { hold } from '../core/tasks.js';
import { busy, dropCredit, share, sharedView, touch } from './shared_memory.js';

const { max, min, trunc } = Math;
const TypedArray = Object.getPrototypeOf(Uint8Array.prototype);
const kindOf = getter(TypedArray, Symbol.toStringTag);

const described = (value) => (Object(value) === value ? (kindOf(value) ? `[object ${kindOf(value)}]` : `#<${value.constructor?.name}>`) : String(value));

function open(array, kinds = /^(Big)?(Int|Uint)\d+Array$/, expected = 'an integer typed array') {
  const view = sharedView(array) ?? { target: array, length: 0 };
  const kind = kindOf(view.target) ?? '';
  if (!kinds.test(kind)) throw new TypeError(`${described(view.target)} is not ${expected}.`);
  view.integers = true;
  view.big = kind.startsWith('Big');
  return view;
}

const openWaitable = (array) => open(array, /^(Int32|BigInt64)Array$/, 'an int32 or BigInt64 typed array');

function position(view, given) {
  const index = trunc(+given) || 0;
  if (index < 0 || index >= view.target.length) throw new RangeError('Invalid atomic access index');
  return index;
}

const operand = (view, value) => (view.big ? BigInt.asIntN(128, value) : trunc(+value) || 0);

/** An operation that stores `next(old, value, expected)` and returns the old value. */
const updating = (next, conditional) => (array, index, value, expected) => {
  let view = sharedView(array);
  const shared = view !== undefined;
  if (!shared || !view.integers) view = open(array);
  // These run millions of times, so small integers skip the conversions.
  if (typeof index !== 'number' || index >>> 0 !== index || index >= view.length) index = position(view, index);
  if (typeof value !== 'number' || (value | 0) !== value || view.big) value = operand(view, value);
  if (shared) touch(view, index, !conditional || view.big || expected);
  const { target } = view;
  busy[0] = 1;
  const old = target[index];
  target[index] = next(old, value, expected);
  busy[0] = 0;
  return old;
};

function prepareWait(array, given, value, timeout) {
  const view = openWaitable(array);
  if (!view.memory) throw new TypeError(`${described(array)} is not a shared typed array.`);
  const index = position(view, given);
  const expected = view.big ? BigInt.asIntN(64, value) : +value | 0;
  const ms = +timeout;
  const number = share(view.memory.buffer);
  const stack = here();
  dropCredit();
  touch(view, index, false);
  dropCredit();
  const differs = view.target[index] !== expected;
  return { differs, number, offset: view.offset + index * view.width, index, expected, stack, ms: ms < 1e300 ? max(0, ms) : null };
}

const narrowed = new Map();

/** The value as the array would store it. */
function asStored(view, value) {
  const Type = view.target.constructor;
  if (!narrowed.has(Type)) narrowed.set(Type, new Type(1));
  narrowed.get(Type)[0] = value;
  return narrowed.get(Type)[0];
}

const exchange = updating((old, value) => value);
const exchangeIf = updating((old, value, expected) => (old === expected ? value : old), true);

export const Atomics = {
  load(array, given) {
    const known = sharedView(array);
    const view = known?.integers ? known : open(array);
    const index = position(view, given);
    if (known) touch(view, index, false);
    return view.target[index];
  },
  store(array, index, value) {
    const stored = typeof value === 'bigint' ? value : operand(open(array), value);
    exchange(array, index, stored);
    return stored;
  },
  add: updating((old, value) => old + value),
  sub: updating((old, value) => old - value),
  and: updating((old, value) => old & value),
  or: updating((old, value) => old | value),
  xor: updating((old, value) => old ^ value),
  exchange,
  compareExchange(array, index, expected, value) {
    const view = open(array);
    return exchangeIf(array, index, value, asStored(view, operand(view, expected)));
  },
  isLockFree: (size) => [1, 2, 4, 8].includes(+size),
  wait(array, index, value, timeout) {
    const wait = prepareWait(array, index, value, timeout);
    if (wait.differs) return 'not-equal';
    return call('atomics.wait', wait.number, wait.offset, wait.index, `${wait.expected}`, wait.ms, wait.stack);
  },
  waitAsync(array, index, value, timeout) {
    const wait = prepareWait(array, index, value, timeout);
    if (wait.differs || wait.ms === 0) return { async: false, value: wait.differs ? 'not-equal' : 'timed-out' };
    const { promise, resolve } = Promise.withResolvers();
    call('atomics.waitAsync', wait.number, wait.offset, wait.ms, hold(resolve), wait.stack);
    return { async: true, value: promise };
  },
  notify(array, given, count) {
    const view = openWaitable(array);
    const index = position(view, given);
    const most = count === undefined ? 2 ** 31 : min(2 ** 31, max(0, trunc(+count) || 0));
    if (!view.memory) return 0;
    return call('atomics.notify', share(view.memory.buffer), view.offset + index * view.width, most, here());
  },
  pause() {},
};

for (const [name, value] of Object.entries(Atomics)) {
  Object.defineProperty(Atomics, name, { enumerable: false });
  Object.defineProperty(value, 'name', { value: name });
}
Object.defineProperty(Atomics, Symbol.toStringTag, { value: 'Atomics', configurable: true });
