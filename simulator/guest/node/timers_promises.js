// node:timers/promises.
import { abortedBy, validateAbortSignal, validateBoolean, validateNumber, validateObject } from '../core/codes.js';
import { hops, unseenThen } from '../core/promises.js';
import { addAbortListener } from './abort.js';
import { customPromisify } from './promisify.js';
import timers, { Immediate, Timeout } from './timers.js';

/** With a signal, Node passes the result through a `finally` that removes its listener. */
const HOPS_TO_CLEAN_UP = 5;

function check(delay, options) {
  if (delay !== undefined) validateNumber(delay, 'delay');
  validateObject(options, 'options');
  const { signal, ref = true } = options;
  validateAbortSignal(signal, 'options.signal');
  validateBoolean(ref, 'options.ref');
  if (signal?.aborted) throw abortedBy(signal);
  return { signal, ref };
}

/** `start(resolve, ref)` makes the Timeout or the Immediate. */
function promised(delay, options, start) {
  let signal, ref;
  try {
    ({ signal, ref } = check(delay, options));
  } catch (error) {
    return Promise.reject(error);
  }
  const { promise, resolve, reject } = Promise.withResolvers();
  const timer = start(resolve, ref);
  if (!signal) return promise;
  const stopListening = addAbortListener(signal, () => {
    timer[Symbol.dispose]();
    reject(abortedBy(signal));
  })[Symbol.dispose];
  unseenThen(promise, stopListening, stopListening);
  return hops(HOPS_TO_CLEAN_UP, promise);
}

function setTimeout(delay, value, options = {}) {
  return promised(delay, options, (resolve, ref) => new Timeout('setTimeout', resolve, delay, [value], false, ref));
}

function setImmediate(value, options = {}) {
  return promised(undefined, options, (resolve, ref) => {
    const immediate = new Immediate('setImmediate', resolve, [value]);
    return ref ? immediate : immediate.unref();
  });
}

/** Beats that the consumer misses are counted, and yielded back to back. */
async function* setInterval(delay, value, options = {}) {
  const { signal, ref } = check(delay, options);
  let [beats, sleeper] = [0, undefined];
  function wake(outcome) {
    sleeper?.resolve(outcome);
    sleeper = undefined;
  }
  function beat() {
    beats++;
    wake();
  }
  function cancel() {
    interval.close();
    if (sleeper) wake(Promise.reject(abortedBy(signal)));
  }
  const interval = new Timeout('setInterval', beat, delay, [], true, ref);
  const listening = signal && addAbortListener(signal, cancel);
  try {
    while (!signal?.aborted) {
      if (!beats) await (sleeper = Promise.withResolvers()).promise;
      while (beats) {
        yield value;
        beats--;
      }
    }
    throw abortedBy(signal);
  } finally {
    interval.close();
    listening?.[Symbol.dispose]();
  }
}

class Scheduler {
  yield() {
    return setImmediate();
  }

  wait(delay, options) {
    return setTimeout(delay, undefined, options);
  }
}

const promises = { setTimeout, setImmediate, setInterval, scheduler: new Scheduler() };

for (const name of ['setTimeout', 'setImmediate']) {
  Object.defineProperty(timers[name], customPromisify, { enumerable: true, get: () => promises[name] });
}

export default promises;
