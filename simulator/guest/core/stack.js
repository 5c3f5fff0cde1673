// The engine's stack traces. Programs see V8's form of them; see errors.js.
import { call } from './host.js';
import { roomyHook } from './natives.js';

const NativeError = Error;
const { apply, defineProperty, getOwnPropertyDescriptor } = Reflect;
const setHook = getOwnPropertyDescriptor(Error, 'prepareStackTrace').set;
const hook = roomyHook();

/** What `hook` calls. */
export let prepareStack;

// From here on these two are ordinary properties, and only we can reach the engine's.
Error.stackTraceLimit = 16;
defineProperty(Error, 'stackTraceLimit', { value: 10, writable: true, enumerable: true, configurable: true });
delete Error.prepareStackTrace;

const { captureStackTrace } = Error;

/** Have the engine call `prepare(error, callSites)` for the `stack` of each new error. */
export function prepareStacksWith(prepare) {
  prepareStack = prepare;
  apply(setHook, NativeError, [hook]);
}

/** The call stack as text, from which Python picks the program's own lines. */
export function here() {
  const holder = { __proto__: null };
  apply(setHook, NativeError, [undefined]);
  captureStackTrace(holder);
  apply(setHook, NativeError, [hook]);
  return holder.stack;
}

/** Stop the run, because the program used a part of Node that is not simulated. */
export function unsupported(name) {
  call('unsupported', `${name}`, here());
}
