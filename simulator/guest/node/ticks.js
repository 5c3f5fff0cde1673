// process.nextTick and queueMicrotask.
import { validateFunction } from '../core/codes.js';
import { send } from '../core/host.js';
import { queueJob } from '../core/promises.js';
import { here } from '../core/stack.js';
import { hold } from '../core/tasks.js';

const { apply } = Reflect;

/** `api` is the name that the trace gives it. */
export function queueTick(api, callback, values = []) {
  send('tick', hold(() => apply(callback, undefined, values)), api, here());
}

export function nextTick(callback, ...values) {
  validateFunction(callback, 'callback');
  queueTick('process.nextTick', callback, values);
}

export function queueMicrotask(callback) {
  validateFunction(callback, 'callback');
  queueJob(callback);
}
