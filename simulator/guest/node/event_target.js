// Event and EventTarget, and Node's blend of EventTarget and EventEmitter that MessagePort extends.
import {
  invalidArgType,
  missingArgs,
  nodeError,
  validateNumber,
  validateObject,
  validateString,
} from '../core/codes.js';
import { nanoseconds } from './clock.js';
import { inspect, inspectAs } from './inspect.js';
import { queueTick } from './ticks.js';
import { warnOfLeak } from './warnings.js';
import { webInterface } from './web_interface.js';

const { apply } = Reflect;
const NONE = [];
const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/** Shared with EventEmitter. */
export const defaults = { maxListeners: 10 };

/** A target's method of this name is called with the type and its number of listeners, after each change. */
export const listenersChanged = Symbol('listenersChanged');

/** An option of `addEventListener`: call the listener even after `stopImmediatePropagation`. */
export const unstoppable = Symbol('unstoppable');

let stateOf;

export class Event {
  #state;

  constructor(type, options = undefined) {
    if (arguments.length === 0) throw missingArgs('type');
    if (options !== undefined && options !== null) validateObject(options, 'options');
    this.#state = {
      type: `${type}`,
      bubbles: !!options?.bubbles,
      cancelable: !!options?.cancelable,
      composed: !!options?.composed,
      timeStamp: nanoseconds() / 1e6,
      target: null,
      currentTarget: null,
      defaultPrevented: false,
      isTrusted: false,
      cancelBubble: false,
      stopped: false,
    };
  }

  static {
    stateOf = (event) => (Object(event) === event && #state in event ? event.#state : undefined);
    for (const name of ['type', 'bubbles', 'cancelable', 'composed', 'timeStamp']) this.#expose(name);
    for (const name of ['target', 'currentTarget', 'defaultPrevented', 'isTrusted', 'cancelBubble']) this.#expose(name);
    Object.assign(this, PHASES);
  }

  static #expose(name) {
    const get = function () {
      return this.#state[name];
    };
    Object.defineProperty(this.prototype, name, { get, configurable: true });
  }

  get srcElement() {
    return this.target;
  }

  get returnValue() {
    return !this.defaultPrevented;
  }

  get eventPhase() {
    return this.currentTarget ? PHASES.AT_TARGET : PHASES.NONE;
  }

  composedPath() {
    return this.currentTarget ? [this.currentTarget] : [];
  }

  preventDefault() {
    if (this.#state.cancelable && !this.#state.passive) this.#state.defaultPrevented = true;
  }

  stopPropagation() {
    this.#state.cancelBubble = true;
  }

  stopImmediatePropagation() {
    this.#state.stopped = this.#state.cancelBubble = true;
  }

  [inspect.custom](depth, options) {
    const { type, defaultPrevented, cancelable, timeStamp } = this;
    return depth < 0
      ? this.constructor.name
      : inspectAs(this, { type, defaultPrevented, cancelable, timeStamp }, depth, options);
  }
}

export function trustedEvent(type) {
  const event = new Event(type);
  stateOf(event).isTrusted = true;
  return event;
}

export class CustomEvent extends Event {
  #detail;

  constructor(type, options = undefined) {
    if (arguments.length === 0) throw missingArgs('type');
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() {
    return this.#detail;
  }
}

/** A target's `{ lists, limit, warned }`. A list is replaced on each change, never changed. */
export let registryOf;

const listOf = (target, type) => registryOf(target).lists[type] ?? NONE;

function replaceList(target, type, list) {
  if (list.length) registryOf(target).lists[type] = list;
  else delete registryOf(target).lists[type];
  target[listenersChanged]?.(type, list.length);
}

function add(target, type, callback, options, bare) {
  if (callback === undefined || callback === null) return;
  if (Object(callback) !== callback) throw invalidArgType('listener', 'EventListener', callback);
  const { once, passive, signal, capture } = typeof options === 'boolean' ? { capture: options } : (options ?? {});
  if (signal !== undefined && !(Object(signal) === signal && 'aborted' in signal)) {
    throw invalidArgType('options.signal', 'AbortSignal', signal);
  }
  if (signal?.aborted || listOf(target, type).some((old) => old.callback === callback && old.capture === !!capture))
    return;
  signal?.addEventListener('abort', () => remove(target, type, callback, capture), { once: true, [unstoppable]: true });
  const listener = {
    callback,
    once,
    passive,
    capture: !!capture,
    bare,
    unstoppable: options?.[unstoppable],
    removed: false,
  };
  replaceList(target, type, [...listOf(target, type), listener]);
  const [registry, count] = [registryOf(target), listOf(target, type).length];
  if (registry.limit > 0 && count > registry.limit && !registry.warned) {
    registry.warned = true;
    const message =
      `Possible EventTarget memory leak detected. ${count} ${type} listeners added to ` +
      `${inspect(target, { depth: -1 })}. MaxListeners is ${registry.limit}. ` +
      'Use events.setMaxListeners() to increase limit';
    warnOfLeak(message, { target, type, count });
  }
}

function remove(target, type, callback, capture) {
  const list = listOf(target, type);
  const listener = list.find((one) => one.callback === callback && one.capture === !!capture);
  if (!listener) return;
  listener.removed = true;
  replaceList(target, type, list.toSpliced(list.indexOf(listener), 1));
}

function throwLater(error) {
  queueTick('EventTarget', () => {
    throw error;
  });
}

/**
 * Call the listeners of both styles: those from `on` with `value`, those from `addEventListener` with the Event
 * that `makeEvent` gives, which is called at most once. True if there were any.
 */
export function dispatch(target, type, value, makeEvent) {
  let [list, state, event] = [listOf(target, type)];
  const heard = list.length > 0;
  const called = new Set();
  // Unlike a browser, Node also calls a listener that is added meanwhile, unless the last one adds it.
  for (let i = 0; i < list.length; i++) {
    const listener = list[i];
    if (listener.removed || called.has(listener) || (state?.stopped && !listener.unstoppable)) continue;
    const [{ callback, bare }, last] = [listener, i === list.length - 1];
    called.add(listener);
    if (listener.once) remove(target, type, callback, listener.capture);
    if (!bare) {
      state ??= Object.assign(stateOf((event = makeEvent())), { target, currentTarget: target });
      state.passive = listener.passive;
    }
    try {
      const argument = bare ? value : event;
      const result =
        typeof callback === 'function' ? apply(callback, target, [argument]) : callback.handleEvent?.(argument);
      if (typeof result?.then === 'function') result.then(undefined, throwLater);
    } catch (error) {
      throwLater(error);
    }
    if (!last && list !== listOf(target, type)) [list, i] = [listOf(target, type), -1];
  }
  if (state) Object.assign(state, { currentTarget: null, passive: false });
  return heard;
}

export const listenersOf = (target, type) => listOf(target, type).map(({ callback }) => callback);

export class EventTarget {
  #registry = { lists: { __proto__: null }, limit: defaults.maxListeners, warned: false };

  static {
    registryOf = (target) => (Object(target) === target && #registry in target ? target.#registry : undefined);
  }

  addEventListener(type, listener, options = undefined) {
    if (arguments.length < 2) throw missingArgs('type', 'listener');
    add(this, `${type}`, listener, options, false);
  }

  removeEventListener(type, listener, options = undefined) {
    if (arguments.length < 2) throw missingArgs('type', 'listener');
    remove(this, `${type}`, listener, options === true || options?.capture === true);
  }

  dispatchEvent(event) {
    if (arguments.length === 0) throw missingArgs('event');
    const state = stateOf(event);
    if (!state) throw invalidArgType('event', 'Event', event);
    if (state.currentTarget)
      throw nodeError(Error, 'ERR_EVENT_RECURSION', `The event "${state.type}" is already being dispatched`);
    state.target = this;
    dispatch(this, state.type, event, () => event);
    return !state.defaultPrevented;
  }

  [inspect.custom](depth, options) {
    return depth < 0 ? this.constructor.name : inspectAs(this, {}, depth, options);
  }
}

export class NodeEventTarget extends EventTarget {
  on(type, listener) {
    add(this, `${type}`, listener, undefined, true);
    return this;
  }

  addListener(type, listener) {
    return this.on(type, listener);
  }

  once(type, listener) {
    add(this, `${type}`, listener, { once: true }, true);
    return this;
  }

  off(type, listener, options) {
    this.removeEventListener(type, listener, options);
    return this;
  }

  removeListener(type, listener, options) {
    return this.off(type, listener, options);
  }

  removeAllListeners(type) {
    for (const name of type === undefined ? this.eventNames() : [`${type}`]) {
      for (const { callback, capture } of listOf(this, name)) remove(this, name, callback, capture);
    }
    return this;
  }

  emit(type, value) {
    validateString(type, 'type');
    return dispatch(this, type, value, () => new CustomEvent(type, { detail: value }));
  }

  eventNames() {
    return Object.keys(registryOf(this).lists);
  }

  listenerCount(type) {
    return listOf(this, `${type}`).length;
  }

  getMaxListeners() {
    return registryOf(this).limit;
  }

  setMaxListeners(limit) {
    validateNumber(limit, 'setMaxListeners', 0);
    Object.assign(registryOf(this), { limit, warned: false });
  }
}

/** Give a prototype the property `on${type}`, whose function is one more listener. */
export function defineEventHandler(prototype, type) {
  const slots = new WeakMap();
  Object.defineProperty(prototype, `on${type}`, {
    enumerable: true,
    configurable: true,
    get() {
      return slots.get(this)?.handler ?? null;
    },
    set(handler) {
      if (!slots.has(this)) slots.set(this, { listener: (event) => apply(slots.get(this).handler, this, [event]) });
      const slot = Object.assign(slots.get(this), { handler });
      if (typeof handler === 'function') add(this, type, slot.listener, undefined, false);
      else remove(this, type, slot.listener);
    },
  });
}

[Event, CustomEvent, EventTarget].forEach(webInterface);
