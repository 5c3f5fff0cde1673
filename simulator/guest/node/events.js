// node:events: EventEmitter, with the functions that work on both emitters and targets.
import {
  abortedBy,
  invalidArgType,
  validateAbortSignal,
  validateInteger,
  validateNumber,
  validateObject,
} from '../core/codes.js';
import { addAbortListener } from './abort.js';
import { AsyncResource } from './async_hooks.js';
import { EventEmitter, limitOf } from './event_emitter.js';
import { defaults, listenersOf, registryOf } from './event_target.js';

const AsyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);
const notASource = (name, value) => invalidArgType(name, ['EventEmitter', 'EventTarget'], value);

/** Listeners that are added one by one and removed together. */
class Subscriptions {
  #undo = [];

  constructor(source, options) {
    validateObject(options, 'options');
    validateAbortSignal(options.signal, 'options.signal');
    this.source = source;
    this.signal = options.signal;
    if (this.signal?.aborted) throw abortedBy(this.signal);
  }

  /** `method` is 'on' or 'once'. */
  add(method, type, listener) {
    const { source } = this;
    if (typeof source?.on === 'function') {
      source[method](type, listener);
      this.#undo = [...this.#undo, () => source.removeListener(type, listener)];
    } else if (typeof source?.addEventListener === 'function') {
      source.addEventListener(type, listener);
      this.#undo = [...this.#undo, () => source.removeEventListener(type, listener)];
    } else {
      throw invalidArgType('emitter', 'EventEmitter', source);
    }
  }

  /** Call `fail` on an abort or, unless that is the `type` being waited for, on an emitter's 'error'. */
  addFailures(method, type, fail) {
    if (type !== 'error' && typeof this.source.on === 'function') this.add(method, 'error', fail);
    if (this.signal)
      this.#undo = [...this.#undo, addAbortListener(this.signal, () => fail(abortedBy(this.signal)))[Symbol.dispose]];
  }

  end() {
    for (const undo of this.#undo.splice(0)) undo();
  }
}

/** Returning a promise from an async function costs the same two extra hops as in Node. */
async function once(source, type, options = {}) {
  const subscriptions = new Subscriptions(source, options);
  return new Promise((resolve, reject) => {
    const finish = (settle, value) => {
      subscriptions.end();
      settle(value);
    };
    subscriptions.add('once', type, (...values) => finish(resolve, values));
    subscriptions.addFailures('once', type, (error) => finish(reject, error));
  });
}

/** An option of `on` for readline: give each event's first value, not the list of them. */
export const firstValueOnly = Symbol('firstValueOnly');

function on(source, type, options = {}) {
  const subscriptions = new Subscriptions(source, options);
  const { highWaterMark = Number.MAX_SAFE_INTEGER, lowWaterMark = 1, close: closers = [] } = options;
  validateInteger(highWaterMark, 'options.highWaterMark', 1);
  validateInteger(lowWaterMark, 'options.lowWaterMark', 1);
  const [unread, readers] = [[], []];
  let [paused, closed, failure] = [false, false, undefined];

  function close() {
    subscriptions.end();
    [paused, closed] = [false, true];
    const end = { value: undefined, done: true };
    for (const reader of readers.splice(0)) reader.resolve(end);
    return Promise.resolve(end);
  }

  function fail(error) {
    if (readers.length) readers.shift().reject(error);
    else failure = error;
    close();
  }

  subscriptions.add('on', type, (...values) => {
    const value = options[firstValueOnly] ? values[0] : values;
    if (readers.length) return readers.shift().resolve({ value, done: false });
    unread[unread.length] = value;
    if (paused || unread.length <= highWaterMark) return undefined;
    paused = true;
    return source.pause();
  });
  subscriptions.addFailures('on', type, fail);
  for (const closer of closers) subscriptions.add('on', closer, close);

  return {
    __proto__: AsyncIteratorPrototype,
    next() {
      if (unread.length) {
        const value = unread.shift();
        if (paused && unread.length < lowWaterMark) {
          source.resume();
          paused = false;
        }
        return Promise.resolve({ value, done: false });
      }
      if (failure) {
        const rejected = Promise.reject(failure);
        failure = undefined;
        return rejected;
      }
      return closed ? close() : (readers[readers.length] = Promise.withResolvers()).promise;
    },
    return: close,
    throw(error) {
      if (!(error instanceof Error)) throw invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
      fail(error);
    },
  };
}

class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  constructor(options = undefined) {
    super(typeof options === 'string' ? undefined : options);
    this.#resource = Object.assign(new AsyncResource(options?.name ?? new.target.name), { eventEmitter: this });
  }

  emit(...values) {
    return this.#resource.runInAsyncScope(super.emit, this, ...values);
  }

  emitDestroy() {
    this.#resource.emitDestroy();
  }

  get asyncId() {
    return this.#resource.asyncId();
  }

  get asyncResource() {
    return this.#resource;
  }
}

function getEventListeners(source, type) {
  if (typeof source?.listeners === 'function') return source.listeners(type);
  if (registryOf(source)) return listenersOf(source, type);
  throw notASource('emitter', source);
}

Object.assign(EventEmitter, {
  addAbortListener,
  once,
  on,
  getEventListeners,
  EventEmitterAsyncResource,
  listenerCount: (source, type) => getEventListeners(source, type).length,
  getMaxListeners(source) {
    if (registryOf(source)) return registryOf(source).limit;
    if (typeof source?.getMaxListeners === 'function') return limitOf(source);
    throw notASource('emitter', source);
  },
  setMaxListeners(limit = defaults.maxListeners, ...sources) {
    validateNumber(limit, 'setMaxListeners', 0);
    if (!sources.length) defaults.maxListeners = limit;
    for (const source of sources) {
      if (registryOf(source)) Object.assign(registryOf(source), { limit, warned: false });
      else if (typeof source?.setMaxListeners === 'function') source.setMaxListeners(limit);
      else throw notASource('eventTargets', source);
    }
  },
});

export { EventEmitter };
export default EventEmitter;
