// EventEmitter itself; events.js adds the rest of its module. npm's ports lack Node's errors and warnings.
import { nodeError, validateBoolean, validateFunction, validateNumber } from '../core/codes.js';
import { defaults } from './event_target.js';
import { inspect } from './inspect.js';
import { queueTick } from './ticks.js';
import { warnOfLeak } from './warnings.js';

const { apply, ownKeys } = Reflect;
const errorMonitor = Symbol('events.errorMonitor');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');
// Programs see these three, and the fields with an underscore, whenever they print an emitter.
const [shapeMode, capturing, emitting] = [Symbol('shapeMode'), Symbol('kCapture'), Symbol('events.emitting')];

/** A function, not a class, because older programs call it on their own objects. */
export const EventEmitter = function EventEmitter(options) {
  EventEmitter.init.call(this, options);
};

function forgetAll(emitter) {
  emitter._events = { __proto__: null };
  emitter._eventsCount = 0;
}

/** `_events` holds a lone listener as itself. Its arrays are never changed, so `emit` needs no copy. */
function listOf(emitter, type) {
  const stored = emitter._events?.[type];
  return typeof stored === 'function' ? [stored] : (stored ?? []);
}

function replaceList(emitter, type, list) {
  if (!emitter._events) forgetAll(emitter);
  const before = emitter._events[type];
  emitter._eventsCount += (list.length > 0) - (before !== undefined);
  list[emitting] = 0;
  if (before?.warned) list.warned = true;
  if (list.length) emitter._events[type] = list.length > 1 ? list : list[0];
  else delete emitter._events[type];
}

const unwrapped = (listener) => listener.listener ?? listener;
export const limitOf = (emitter) => emitter._maxListeners ?? defaults.maxListeners;

function add(emitter, type, listener, first) {
  validateFunction(listener, 'listener');
  if (emitter._events?.newListener) emitter.emit('newListener', type, unwrapped(listener));
  const old = listOf(emitter, type);
  const list = old.toSpliced(first ? 0 : old.length, 0, listener);
  replaceList(emitter, type, list);
  const [count, limit] = [list.length, limitOf(emitter)];
  if (limit > 0 && count > limit && count > 1 && !list.warned) {
    list.warned = true;
    const message =
      `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ` +
      `${inspect(emitter, { depth: -1 })}. MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`;
    warnOfLeak(message, { emitter, type, count });
  }
  return emitter;
}

function onlyOnce(emitter, type, listener) {
  validateFunction(listener, 'listener');
  let fired = false;
  const wrapper = (...values) => {
    if (fired) return undefined;
    emitter.removeListener(type, wrapper);
    fired = true;
    return apply(listener, emitter, values);
  };
  Object.defineProperty(wrapper, 'name', { value: 'bound onceWrapper' });
  wrapper.listener = listener;
  return wrapper;
}

function captureRejection(emitter, result, type, values) {
  const report = (error) => {
    if (typeof emitter[captureRejectionSymbol] === 'function') {
      emitter[captureRejectionSymbol](error, type, ...values);
      return;
    }
    emitter[capturing] = false; // or a listener of 'error' that rejects would loop
    try {
      emitter.emit('error', error);
    } finally {
      emitter[capturing] = true;
    }
  };
  try {
    if (typeof result?.then === 'function')
      result.then(undefined, (error) => queueTick('captureRejections', report, [error]));
  } catch (error) {
    emitter.emit('error', error);
  }
}

function unhandled(value) {
  if (value instanceof Error) return value;
  return Object.assign(nodeError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${inspect(value)})`), {
    context: value,
  });
}

const { prototype } = EventEmitter;
Object.defineProperty(prototype, capturing, { value: false, writable: true });

Object.assign(prototype, {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  setMaxListeners(limit) {
    validateNumber(limit, 'setMaxListeners', 0);
    this._maxListeners = limit;
    return this;
  },

  getMaxListeners() {
    return limitOf(this);
  },

  emit(type, ...values) {
    if (type === 'error') {
      if (this._events?.[errorMonitor]) this.emit(errorMonitor, ...values);
      if (!this._events?.error) throw unhandled(values[0]);
    }
    const list = listOf(this, type);
    for (let i = 0; i < list.length; i++) {
      const result = apply(list[i], this, values);
      if (this[capturing]) captureRejection(this, result, type, values);
    }
    return list.length > 0;
  },

  addListener(type, listener) {
    return add(this, type, listener, false);
  },

  prependListener(type, listener) {
    return add(this, type, listener, true);
  },

  once(type, listener) {
    this.on(type, onlyOnce(this, type, listener));
    return this;
  },

  prependOnceListener(type, listener) {
    this.prependListener(type, onlyOnce(this, type, listener));
    return this;
  },

  removeListener(type, listener) {
    validateFunction(listener, 'listener');
    const list = listOf(this, type);
    const index = list.findLastIndex((one) => one === listener || one.listener === listener);
    if (index < 0) return this;
    replaceList(this, type, list.toSpliced(index, 1));
    if (this._events.removeListener) this.emit('removeListener', type, list.length > 1 ? listener : unwrapped(list[0]));
    return this;
  },

  removeAllListeners(...type) {
    if (type.length && this._events?.removeListener) {
      for (const listener of listOf(this, type[0]).toReversed()) this.removeListener(type[0], listener);
    } else if (type.length) {
      replaceList(this, type[0], []);
    } else {
      if (this._events?.removeListener) {
        for (const name of ownKeys(this._events)) if (name !== 'removeListener') this.removeAllListeners(name);
        this.removeAllListeners('removeListener');
      }
      forgetAll(this);
    }
    return this;
  },

  listeners(type) {
    return listOf(this, type).map(unwrapped);
  },

  rawListeners(type) {
    return listOf(this, type).slice();
  },

  listenerCount(type, listener) {
    const list = listOf(this, type);
    return listener ? list.filter((one) => one === listener || one.listener === listener).length : list.length;
  },

  eventNames() {
    return ownKeys(this._events ?? {});
  },
});
Object.assign(prototype, { on: prototype.addListener, off: prototype.removeListener });

Object.defineProperties(EventEmitter, {
  captureRejections: {
    enumerable: true,
    get: () => prototype[capturing],
    set(value) {
      validateBoolean(value, 'EventEmitter.captureRejections');
      prototype[capturing] = value;
    },
  },
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaults.maxListeners,
    set(limit) {
      validateNumber(limit, 'defaultMaxListeners', 0);
      defaults.maxListeners = limit;
    },
  },
});

Object.assign(EventEmitter, {
  EventEmitter,
  usingDomains: false,
  captureRejectionSymbol,
  errorMonitor,
  init(options) {
    const fresh = this._events === undefined || this._events === Object.getPrototypeOf(this)._events;
    if (fresh) forgetAll(this);
    this._maxListeners ||= undefined;
    this[shapeMode] = !fresh;
    if (options?.captureRejections) validateBoolean(options.captureRejections, 'options.captureRejections');
    this[capturing] = options?.captureRejections || prototype[capturing];
  },
});
