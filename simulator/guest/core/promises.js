// Promise jobs: naming them for the trace, carrying their context, and noticing unhandled rejections.
import { context, contextOfJob, setContext } from './context.js';
import { send } from './host.js';
import { PENDING, promiseState, runJob } from './natives.js';
import { here } from './stack.js';
import { commands, uncaught } from './tasks.js';

const NativePromise = Promise;
const { apply } = Reflect;
const { resolve } = Promise;
const nativeThen = Promise.prototype.then;
const nativeQueueMicrotask = queueMicrotask;

let jobsRun = 0;
let resuming = null;

commands.microtasks = () => {
  for (;;) {
    setContext(resuming ? resuming.context : contextOfJob(jobsRun));
    resuming = null;
    try {
      if (!runJob()) return;
    } catch (error) {
      uncaught(error);
    }
    jobsRun++;
  }
};

function named(handler, stack, saved) {
  if (typeof handler !== 'function') return handler;
  return (value) => {
    setContext(saved);
    send('job.is', 'then', stack);
    return handler(value);
  };
}

Promise.prototype.then = {
  then(onFulfilled, onRejected) {
    const stack = here();
    return apply(nativeThen, this, [named(onFulfilled, stack, context), named(onRejected, stack, context)]);
  },
}.then;

export function queueJob(callback) {
  send('job.next', 'queueMicrotask', here());
  nativeQueueMicrotask(callback);
}

/** Like `then`, for a job of our own that the trace should not show. */
export function unseenThen(promise, onFulfilled, onRejected) {
  const hidden = (handler) => (value) => {
    send('job.ours');
    return handler?.(value);
  };
  return apply(nativeThen, promise, [hidden(onFulfilled), onRejected && hidden(onRejected)]);
}

/** A promise that settles as `promise` does, that many microtasks later. Node's own code awaits on the way. */
export function hops(count, promise) {
  const rethrow = (error) => {
    throw error;
  };
  return count ? hops(count - 1, unseenThen(promise, (value) => value, rethrow)) : promise;
}

/**
 * Called with what an `await` is about to wait for. If that is still pending: two reactions added to a promise
 * one after the other run one after the other, so ours can announce the continuation without delaying it by a hop.
 */
export function announceAwait(value, stack) {
  const promise = apply(resolve, NativePromise, [value]);
  if (promiseState(promise) !== PENDING) {
    send('job.next', 'await', stack);
    return promise;
  }
  const saved = { context };
  const announce = () => {
    resuming = saved;
    send('job.precedes', stack);
  };
  apply(nativeThen, promise, [announce, announce]);
  return promise;
}

/** The same for the awaits that `for await` makes. The engine awaits a plain iterable's items out of our reach. */
export function announceEach(iterable, stack) {
  const open = iterable?.[Symbol.asyncIterator];
  if (typeof open !== 'function') return iterable;
  const iterator = apply(open, iterable, []);
  const announced = (method) => method && (() => announceAwait(apply(method, iterator, []), stack));
  const wrapper = {
    next: announced(iterator.next),
    get return() {
      return announced(iterator.return);
    },
  };
  return { [Symbol.asyncIterator]: () => wrapper };
}

// A rejection is unhandled if it still has no handler when both queues are empty.
const unhandled = new Map();
const reported = new WeakSet();
let handledLate = [];
let listeners;

/** `listeners` has `unhandled(reason, promise)` and `handledLate(promise)`. */
export function reportRejectionsTo(value) {
  listeners = value;
}

export function onRejected(promise, reason) {
  unhandled.set(promise, { reason, context });
  if (unhandled.size === 1) send('rejections', true);
}

export function onHandled(promise) {
  if (unhandled.delete(promise)) {
    if (unhandled.size === 0 && handledLate.length === 0) send('rejections', false);
  } else if (reported.delete(promise)) {
    handledLate.push(promise);
    send('rejections', true);
  }
}

/** Forget rejections that only the engine's own bookkeeping made. */
export function forgetRejections(reason, except) {
  for (const [promise, rejection] of unhandled) {
    if (rejection.reason === reason && promise !== except) onHandled(promise);
  }
}

commands.rejections = () => {
  const late = handledLate;
  handledLate = [];
  try {
    for (const promise of late) listeners.handledLate(promise);
    for (const [promise, rejection] of [...unhandled]) {
      if (!unhandled.delete(promise)) continue;
      reported.add(promise);
      setContext(rejection.context);
      listeners.unhandled(rejection.reason, promise);
    }
  } catch (error) {
    uncaught(error);
  }
  if (unhandled.size) send('rejections', true);
};
