// The callback, promise and sync forms of a pool API, all from one plan; see node/pool_calls.py.
//
// A plan has the `api` and its `values` (primitives and Uint8Arrays), and may have:
//   result(value)   the program's result, from Python's; bytes arrive as an ArrayBuffer
//   error(fields)   the error, from Python's account of a failure
//   signal          an AbortSignal that Node looks at between trips
//   stack           the place to put the call down to, if not the caller's
//   needless        true if there is nothing to do, so that `result()` is all there is
import { abortedBy } from '../core/codes.js';
import { blame } from '../core/errors.js';
import { addressOf, call, send, sizeOf, takeBytes } from '../core/host.js';
import { unseenThen } from '../core/promises.js';
import { here } from '../core/stack.js';
import { commands, hold } from '../core/tasks.js';
import { Buffer } from './buffer.js';
import { bytesOf, encodingNamed } from './encodings.js';
import { queueTick } from './ticks.js';
import types from './types.js';

const NativePromise = Promise;
const { apply } = Reflect;
const { isUint8Array } = types;
const signals = { __proto__: null };

commands.isAborted = (handle) => Boolean(signals[handle].aborted);

export const isBinary = (value) => types.isArrayBufferView(value) || types.isAnyArrayBuffer(value);

/** The bytes of a string, an ArrayBuffer or any view. */
export const toBytes = (data, encoding) =>
  typeof data === 'string' ? encodingNamed(encoding).encode(data) : bytesOf(data);

export const toBuffer = (bytes) => Buffer.from(bytes);

function request({ api, values, signal }, form, handle, stack) {
  const flat = { __proto__: null, 0: api, 1: form, 2: handle, 3: Boolean(signal), 4: stack, length: 5 };
  let waits = form === 'sync';
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (isUint8Array(value)) {
      flat[flat.length++] = addressOf(value);
      flat[flat.length++] = sizeOf(value);
      waits = true;
    } else {
      flat[flat.length++] = typeof value === 'object' ? null : value;
    }
  }
  return apply(waits ? call : send, undefined, flat);
}

function outcome(plan, failure, value, isBlob) {
  if (failure) throw failure.code === 'ABORT_ERR' ? abortedBy(plan.signal) : plan.error(failure);
  const given = isBlob ? takeBytes(value) : (value ?? undefined);
  return plan.result ? plan.result(given) : given;
}

export function runSync(plan) {
  if (plan.needless) return plan.result();
  const reply = request(plan, 'sync', 0, here());
  return outcome(plan, reply[0], reply[1], reply[2]);
}

/** Make the trips of the 'callback' or 'promise' form, and then call one of the two functions. */
function start(plan, form, succeed, fail) {
  const stack = plan.stack ?? here();
  const handle = hold((failure, value, isBlob) => {
    delete signals[handle];
    let result;
    try {
      result = outcome(plan, failure, value, isBlob);
    } catch (error) {
      blame(error, stack);
      fail(error);
      return;
    }
    succeed(result);
  });
  if (plan.signal) signals[handle] = plan.signal;
  request(plan, form, handle, stack);
}

/** `spread` gives the callback's arguments after the error. */
export function runWithCallback(plan, callback, spread = (result) => (result === undefined ? [] : [result])) {
  const succeed = (result) => callback(null, ...spread(result));
  if (plan.signal?.aborted) callback(abortedBy(plan.signal));
  else if (plan.needless) queueTick(plan.api, succeed, [plan.result()]);
  else start(plan, 'callback', succeed, callback);
}

/** Call `action` that many promise jobs from now: Node's promise forms are async functions that await each other. */
function afterHops(hops, action) {
  if (hops) unseenThen(NativePromise.resolve(), () => afterHops(hops - 1, action));
  else action();
}

/**
 * A call that ends without a trip, as one with a bad argument does, settles `hops(error)` promise jobs late.
 * After a trip hops do not show, because no other job is waiting then.
 */
export function runWithPromise(makePlan, hops = () => 0) {
  return new NativePromise((resolve, reject) => {
    try {
      const plan = makePlan();
      if (plan.signal?.aborted) throw abortedBy(plan.signal);
      if (plan.needless) afterHops(hops(), () => resolve(plan.result()));
      else start(plan, 'promise', resolve, reject);
    } catch (error) {
      afterHops(hops(error), () => reject(error));
    }
  });
}
