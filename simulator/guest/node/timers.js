// setTimeout, setInterval and setImmediate. Python keeps the lists.
import { validateFunction } from '../core/codes.js';
import { context, setContext } from '../core/context.js';
import { send } from '../core/host.js';
import { here } from '../core/stack.js';
import { hold, newHandle, release } from '../core/tasks.js';
import process from './process.js';

const { apply } = Reflect;
const { trunc } = Math;
const MAX_DELAY = 2 ** 31 - 1;
const warned = { __proto__: null };
const byNumber = { __proto__: null };

function warnOfDelay(delay, problem, type, once) {
  if (once && warned[type]) return;
  warned[type] = true;
  process.emitWarning(`${delay} ${problem}.\nTimeout duration was set to 1.`, type);
}

function duration(given) {
  const delay = given === undefined ? 1 : given * 1;
  if (delay >= 1 && delay <= MAX_DELAY) return delay;
  if (delay > MAX_DELAY) warnOfDelay(delay, 'does not fit into a 32-bit signed integer', 'TimeoutOverflowWarning');
  else if (delay < 0) warnOfDelay(delay, 'is a negative number', 'TimeoutNegativeWarning', true);
  else if (delay !== delay) warnOfDelay(delay, 'is not a number', 'TimeoutNaNWarning', true);
  return 1;
}

export let clearTimer, clearCheck;

export class Timeout {
  #handle = newHandle();
  #context = context;
  #api;
  #delay;
  #repeats;
  #ref;
  #starts = 0;
  #cleared = false;

  /** `api` is the name that the trace gives it. */
  constructor(api, callback, delay, values, repeats = false, ref = true) {
    this._idleTimeout = duration(delay);
    this._onTimeout = callback;
    this._timerArgs = values?.length ? values : undefined;
    this._repeat = repeats ? this._idleTimeout : null;
    this._destroyed = false;
    this.#api = api;
    this.#delay = trunc(this._idleTimeout);
    this.#repeats = !!repeats;
    this.#ref = !!ref;
    this.#start();
  }

  #start() {
    const start = ++this.#starts;
    const fire = () => {
      setContext(this.#context);
      try {
        apply(this._onTimeout, this, this._timerArgs ?? []);
      } finally {
        if (!this.#repeats && start === this.#starts) this._destroyed = true;
      }
    };
    this._destroyed = false;
    hold(fire, this.#repeats, this.#handle);
    send('timer.start', this.#handle, `${this.#api}`, this.#delay, this.#repeats, this.#ref, here());
  }

  refresh() {
    if (!this.#cleared) this.#start();
    return this;
  }

  ref() {
    send('timer.ref', this.#handle, (this.#ref = true));
    return this;
  }

  unref() {
    send('timer.ref', this.#handle, (this.#ref = false));
    return this;
  }

  hasRef() {
    return this.#ref;
  }

  close() {
    clearTimer(this);
    return this;
  }

  [Symbol.dispose]() {
    clearTimer(this);
  }

  [Symbol.toPrimitive]() {
    byNumber[this.#handle] = this;
    return this.#handle;
  }

  static {
    clearTimer = (given) => {
      const timer = typeof given === 'number' || typeof given === 'string' ? byNumber[given] : given;
      if (!timer || typeof timer !== 'object' || !(#handle in timer) || timer.#cleared) return;
      timer._onTimeout = null;
      timer._destroyed = true;
      timer._idleTimeout = -1;
      timer.#cleared = true;
      release(timer.#handle);
      send('timer.clear', timer.#handle, here());
    };
  }
}

export class Immediate {
  #handle;
  #ref = true;

  constructor(api, callback, values) {
    this._onImmediate = callback;
    this._argv = values?.length ? values : undefined;
    this._destroyed = false;
    this.#handle = hold(() => {
      this._destroyed = true;
      this.#ref = false;
      apply(callback, this, values ?? []);
    });
    send('immediate.start', this.#handle, `${api}`, here());
  }

  ref() {
    if (!this._destroyed) send('immediate.ref', this.#handle, (this.#ref = true));
    return this;
  }

  unref() {
    send('immediate.ref', this.#handle, (this.#ref = false));
    return this;
  }

  hasRef() {
    return this.#ref;
  }

  [Symbol.dispose]() {
    clearCheck(this);
  }

  static {
    clearCheck = (immediate) => {
      if (!immediate || typeof immediate !== 'object' || !(#handle in immediate)) return;
      immediate._destroyed = true;
      immediate.#ref = false;
      release(immediate.#handle);
      send('immediate.clear', immediate.#handle, here());
    };
  }
}

export default {
  setTimeout(callback, delay, ...values) {
    validateFunction(callback, 'callback');
    return new Timeout('setTimeout', callback, delay, values);
  },
  clearTimeout: (timer) => clearTimer(timer),
  setImmediate(callback, ...values) {
    validateFunction(callback, 'callback');
    return new Immediate('setImmediate', callback, values);
  },
  clearImmediate: (immediate) => clearCheck(immediate),
  setInterval(callback, delay, ...values) {
    validateFunction(callback, 'callback');
    return new Timeout('setInterval', callback, delay, values, true);
  },
  clearInterval: (timer) => clearTimer(timer),
};
