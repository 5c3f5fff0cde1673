// MessagePort, MessageChannel and BroadcastChannel. Python keeps their queues.
import { invalidArgType, missingArgs, nodeError } from '../core/codes.js';
import { call, send } from '../core/host.js';
import { here } from '../core/stack.js';
import { hold, release } from '../core/tasks.js';
import { clonePortsWith, deserialize, serialize } from './clone.js';
import { DOMException } from './dom_exception.js';
import { Event, EventTarget, NodeEventTarget, defineEventHandler, dispatch, listenersChanged } from './event_target.js';
import { inspect } from './inspect.js';

/** For each port or BroadcastChannel: { number, open, refd }. */
const states = new WeakMap();
const OURS = Symbol('made by us');

export class MessageEvent extends Event {
  #data;
  #ports;

  constructor(type, { data = null, ports = [], ...options } = {}) {
    super(type, options);
    this.#data = data;
    this.#ports = ports;
  }

  get data() {
    return this.#data;
  }

  get ports() {
    return this.#ports;
  }
}

function connect(target, number) {
  const state = { number, open: true, refd: false };
  states.set(target, state);
  const handle = hold((message) => {
    if (message) {
      const { value, ports } = deserialize(message);
      dispatch(target, 'message', value, () => new MessageEvent('message', { data: value, ports }));
      return;
    }
    release(handle);
    state.open = state.refd = false;
    if (isPort(target)) target.dispatchEvent(new Event('close'));
  }, true);
  send('port.attach', number, handle);
}

function setRef(target, wanted) {
  const state = states.get(target);
  if (state.open) send('port.ref', state.number, (state.refd = wanted));
}

function close(target) {
  const state = states.get(target);
  if (state.open) send('port.close', state.number, here());
  state.open = false;
}

const isIterable = (value) => Object(value) === value && Symbol.iterator in value;

/** The list in `postMessage(value, list)` or `postMessage(value, { transfer: list })`. */
export function transferListOf(given) {
  if (given === undefined || given === null) return [];
  if (isIterable(given)) return [...given];
  const problem = (name) => nodeError(TypeError, 'ERR_INVALID_ARG_TYPE', `Optional ${name} argument must be an iterable`);
  if (typeof given !== 'object') throw problem('transferList');
  if (given.transfer !== undefined && !isIterable(given.transfer)) throw problem('options.transfer');
  return [...(given.transfer ?? [])];
}

function post(target, value, transferList) {
  const { number, open } = states.get(target);
  const stack = here();
  send('port.post', open ? number : 0, serialize(value, transferList, target), stack);
}

let isPort;

export class MessagePort extends NodeEventTarget {
  #heard = false;

  static {
    isPort = (value) => Object(value) === value && #heard in value;
  }

  constructor(key, number) {
    if (key !== OURS) throw nodeError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
    super();
    connect(this, number);
  }

  postMessage(value, transferList) {
    if (arguments.length === 0) {
      throw nodeError(TypeError, 'ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
    }
    post(this, value, transferListOf(transferList));
  }

  start() {
    send('port.start', states.get(this).number, true);
  }

  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    close(this);
  }

  ref() {
    setRef(this, true);
  }

  unref() {
    setRef(this, false);
  }

  hasRef() {
    return states.get(this).refd;
  }

  [listenersChanged](type, count) {
    if (type === 'message' && count > 0 !== this.#heard) followListeners(this, (this.#heard = count > 0));
  }

  [inspect.custom]() {
    const { open, refd } = states.get(this);
    return `MessagePort [EventTarget] ${inspect({ active: open, refed: refd })}`;
  }
}

/** The first `message` listener starts a port and refs it; removing the last undoes both. */
export function followListeners(port, any) {
  const state = states.get(port);
  if (state.open) send('port.start', state.number, any);
  setRef(port, any);
}

export const adoptPort = (number) => new MessagePort(OURS, number);

clonePortsWith({
  isPort,
  isOpen: (port) => states.get(port).open,
  adopt: adoptPort,
  giveAway(port) {
    const state = states.get(port);
    state.open = false;
    send('port.transfer', state.number, here());
  },
});

export class MessageChannel {
  constructor() {
    [this.port1, this.port2] = call('port.channel').map(adoptPort);
  }
}

export class BroadcastChannel extends EventTarget {
  #name;

  constructor(name) {
    if (arguments.length === 0) throw missingArgs('name');
    super();
    this.#name = `${name}`;
    connect(this, call('port.broadcast', this.#name, here()));
    send('port.start', states.get(this).number, true);
    this.ref();
  }

  get name() {
    return this.#name;
  }

  postMessage(value) {
    if (arguments.length === 0) throw missingArgs('message');
    if (!states.get(this).open) throw new DOMException('BroadcastChannel is closed.', 'InvalidStateError');
    post(this, value, []);
  }

  close() {
    if (states.get(this).open) send('port.start', states.get(this).number, false);
    close(this);
  }

  ref() {
    setRef(this, true);
    return this;
  }

  unref() {
    setRef(this, false);
    return this;
  }

  [inspect.custom]() {
    return `BroadcastChannel ${inspect({ name: this.#name, active: states.get(this).open })}`;
  }
}

for (const { prototype } of [MessagePort, BroadcastChannel]) {
  defineEventHandler(prototype, 'message');
  defineEventHandler(prototype, 'messageerror');
}

export function receiveMessageOnPort(port) {
  const state = states.get(port);
  if (!state) throw nodeError(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "port" argument must be a MessagePort instance');
  const message = state.open && call('port.receive', state.number);
  return message ? { message: deserialize(message).value } : undefined;
}

export function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw missingArgs('The value argument must be specified');
  if (options !== undefined && typeof options !== 'object') throw invalidArgType('options', 'Object', options);
  const stack = here();
  return deserialize(call('clone.local', serialize(value, transferListOf({ transfer: options?.transfer })), stack)).value;
}
