// AbortController and AbortSignal.
import { invalidArgType, validateAbortSignal, validateFunction, validateUint32 } from '../core/codes.js';
import { DOMException } from './dom_exception.js';
import { defineEventHandler, EventTarget, registryOf, trustedEvent, unstoppable } from './event_target.js';
import { inspect, inspectAs } from './inspect.js';
import { queueMicrotask } from './ticks.js';
import { Timeout } from './timers.js';
import { checkInternal, INTERNAL, webInterface } from './web_interface.js';

const aborted = () => new DOMException('This operation was aborted', 'AbortError');
let abort;

export class AbortSignal extends EventTarget {
  #aborted = false;
  #reason;
  // A signal from `any` follows the signals that its own sources follow, so these are never chained.
  #sources;
  #followers = new Set();

  constructor(key = undefined) {
    checkInternal(key);
    super();
    registryOf(this).limit = 0;
  }

  static {
    abort = (source, reason) => {
      const signals = [source, ...source.#followers].filter((signal) => !signal.#aborted);
      for (const signal of signals) [signal.#aborted, signal.#reason] = [true, reason];
      for (const signal of signals) signal.dispatchEvent(trustedEvent('abort'));
    };
  }

  static abort(reason = aborted()) {
    const signal = new AbortSignal(INTERNAL);
    abort(signal, reason);
    return signal;
  }

  static timeout(delay) {
    validateUint32(delay, 'delay');
    const signal = new AbortSignal(INTERNAL);
    const expire = () => abort(signal, new DOMException('The operation was aborted due to timeout', 'TimeoutError'));
    new Timeout('AbortSignal.timeout', expire, delay, [], false, false);
    return signal;
  }

  static any(signals) {
    if (typeof signals?.[Symbol.iterator] !== 'function') throw invalidArgType('signals', 'Array', signals);
    const given = [...signals];
    given.forEach((signal, i) => validateAbortSignal(signal ?? null, `signals[${i}]`));
    const early = given.find((signal) => signal.aborted);
    if (early) return AbortSignal.abort(early.reason);
    const follower = new AbortSignal(INTERNAL);
    follower.#sources = given.flatMap((signal) => signal.#sources ?? signal);
    for (const source of follower.#sources) source.#followers.add(follower);
    return follower;
  }

  get aborted() {
    return this.#aborted;
  }

  get reason() {
    return this.#reason;
  }

  throwIfAborted() {
    if (this.#aborted) throw this.#reason;
  }

  [inspect.custom](depth, options) {
    return inspectAs(this, { aborted: this.#aborted }, depth, options);
  }
}

export class AbortController {
  #signal = new AbortSignal(INTERNAL);

  get signal() {
    return this.#signal;
  }

  abort(reason = aborted()) {
    abort(this.#signal, reason);
  }

  [inspect.custom](depth, options) {
    return inspectAs(this, { signal: this.#signal }, depth, options);
  }
}

defineEventHandler(AbortSignal.prototype, 'abort');
[AbortSignal, AbortController].forEach(webInterface);

/** events.addAbortListener. Disposing of the result removes the listener. */
export function addAbortListener(signal, listener) {
  if (signal === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  validateFunction(listener, 'listener');
  if (signal.aborted) queueMicrotask(() => listener());
  else signal.addEventListener('abort', listener, { once: true, [unstoppable]: true });
  return { __proto__: null, [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
}
