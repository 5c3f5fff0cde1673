// node:worker_threads: the parent's Worker object, and how a worker begins and fails.
import loadStream from 'lazy:./stream.js';
import { invalidArgType, invalidArgValue, nodeError, validateArray } from '../core/codes.js';
import { call, send } from '../core/host.js';
import { here, unsupported } from '../core/stack.js';
import { commands, hold, release } from '../core/tasks.js';
import { untransferable } from './buffer.js';
import { deserialize, isCloneable, serialize, uncloneable } from './clone.js';
import { env } from './env.js';
import { EventEmitter } from './events.js';
import { inspect } from './inspect.js';
import { reportFatalErrorsWith } from './lifecycle.js';
import { runMain } from './module.js';
import path from './path.js';
import {
  BroadcastChannel,
  MessageChannel,
  MessagePort,
  adoptPort,
  followListeners,
  receiveMessageOnPort,
  transferListOf,
} from './ports.js';
import process from './process.js';
import { writeToParent } from './standard_streams.js';
import { queueTick } from './ticks.js';
import { fileURLToPath, isURL } from './url.js';
import { utilizationOf } from './utilization.js';

const SHARE_ENV = Symbol.for('nodejs.worker_threads.SHARE_ENV');
const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError, Error];
let environmentData = new Map();

/** The path of a worker's script, and its source if that is not in a file. */
function scriptOf(filename, evaluate) {
  if (evaluate) {
    if (typeof filename === 'string') return [path.resolve('[worker eval]'), filename];
    throw invalidArgValue('options.eval', evaluate, "must be false when 'filename' is not a string");
  }
  if (isURL(filename)) return filename.protocol === 'data:' ? unsupported('a Worker from a data: URL') : [fileURLToPath(filename)];
  if (typeof filename !== 'string') throw invalidArgType('filename', ['string', 'URL'], filename);
  if (/^\.{0,2}\//.test(filename)) return [path.resolve(filename)];
  const hint = filename.startsWith('file://') ? ' Wrap file:// URLs with `new URL`.' : '';
  const rule = "must be an absolute path or a relative path starting with './' or '../'";
  throw nodeError(TypeError, 'ERR_WORKER_PATH', `The worker script or module filename ${rule}.${hint} Received "${filename}"`);
}

function variablesOf(given) {
  if (given === undefined || given === null || given === SHARE_ENV) return null;
  if (typeof given !== 'object') {
    throw invalidArgType('options.env', ['object', 'undefined', 'null', 'worker_threads.SHARE_ENV'], given);
  }
  return Object.entries(given).map(([name, value]) => [name, `${value}`]);
}

class Worker extends EventEmitter {
  #id;
  #port;
  #outputs = {};
  stdin = null;

  constructor(filename, options = {}) {
    super();
    const stack = here();
    if (options.stdin) unsupported('the Worker option stdin');
    if (options.argv) validateArray(options.argv, 'options.argv');
    const [file, source] = scriptOf(filename, options.eval);
    const variables = variablesOf(options.env);
    const start = [options.workerData, options.argv?.map(String), variables, environmentData.size && environmentData];
    const isEmpty = start[0] === undefined && !start.some(Boolean) && !options.transferList;
    const text = isEmpty ? '' : serialize(start, transferListOf({ transfer: options.transferList }));
    const handle = hold((event, detail) => {
      if (event === 'online') this.emit('online');
      else if (event === 'error') this.emit('error', restoreError(deserialize(detail).value));
      else if (event in this.#outputs) this.#outputs[event].push(detail);
      else this.#exited(handle, detail);
    }, true);
    const inherit = options.env === SHARE_ENV ? 'share' : variables ? 'own' : 'copy';
    const [id, port] = call('worker.start', handle, `${file}`, source, inherit, text, stack);
    this.#id = id;
    this.performance = { eventLoopUtilization: utilizationOf(id) };
    for (const name of ['stdout', 'stderr']) if (options[name]) this.#output(name, false);
    this.#port = adoptPort(port);
    // The port always listens, so a message that nobody here waits for is dropped. Only our listeners ref it.
    this.#port.on('message', (value) => this.emit('message', value));
    this.#port.unref();
    const follow = (any) => (type) => {
      if (type === 'message' && this.#port && !this.listenerCount(type)) followListeners(this.#port, any);
    };
    this.on('newListener', follow(true)).on('removeListener', follow(false));
    this.on('newListener', (type) => type === 'online' && send('worker.online', id));
    queueTick('Worker', () => {
      send('worker.read', id);
      process.emit('worker', this);
    });
  }

  #exited(handle, code) {
    release(handle);
    this.#port = null;
    for (const output of Object.values(this.#outputs)) output.push(null);
    this.emit('exit', code);
    this.removeAllListeners();
  }

  /** `shown` says whether the text still goes to this thread's own stream too. */
  #output(name, shown) {
    if (!this.#outputs[name]) {
      this.#outputs[name] = new (loadStream().Readable)({ read() {} });
      if (this.#port === null) this.#outputs[name].push(null);
      else send('worker.capture', this.#id, name, shown);
    }
    return this.#outputs[name];
  }

  get stdout() {
    return this.#output('stdout', true);
  }

  get stderr() {
    return this.#output('stderr', true);
  }

  get threadId() {
    return this.#port ? this.#id : -1;
  }

  postMessage(...values) {
    this.#port?.postMessage(...values);
  }

  terminate() {
    if (!this.#port) return Promise.resolve();
    this.ref();
    send('worker.terminate', this.#id, here());
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [Symbol.asyncDispose]() {
    await this.terminate();
  }

  ref() {
    send('worker.ref', this.#id, true);
    this.#port?.ref();
  }

  unref() {
    send('worker.ref', this.#id, false);
    this.#port?.unref();
  }
}

/** Unlike a posted error, a thrown one keeps its name and its own properties. */
function flattenError(error) {
  if (!(error instanceof Error)) return [-1, isCloneable(error) ? error : inspect(error)];
  const names = new Set(['stack', ...Object.getOwnPropertyNames(error), 'message', 'name']);
  const fields = [...names].map((name) => [name, error[name], Object.prototype.propertyIsEnumerable.call(error, name)]);
  return [ERRORS.findIndex((Type) => error instanceof Type), fields.filter(([, value]) => isCloneable(value))];
}

function restoreError([type, fields]) {
  if (type < 0) return fields;
  const error = new ERRORS[type]();
  for (const [name, value, enumerable] of fields) {
    Object.defineProperty(error, name, { value, enumerable, writable: true, configurable: true });
  }
  return error;
}

const isObject = (value) => Object(value) === value;

const threads = {
  isInternalThread: false,
  isMainThread: true,
  MessagePort,
  MessageChannel,
  markAsUncloneable(value) {
    if (isObject(value)) uncloneable.add(value);
  },
  markAsUntransferable(value) {
    if (isObject(value)) untransferable.add(value);
  },
  isMarkedAsUntransferable: (value) => untransferable.has(value),
  receiveMessageOnPort,
  resourceLimits: {},
  threadId: 0,
  SHARE_ENV,
  Worker,
  parentPort: null,
  workerData: null,
  BroadcastChannel,
  setEnvironmentData(key, value) {
    if (value === undefined) environmentData.delete(key);
    else environmentData.set(key, value);
  },
  getEnvironmentData: (key) => environmentData.get(key),
};

commands.worker = (threadId, port, message, file, source) => {
  const [workerData, argv, variables, inherited] = message ? deserialize(message).value : [];
  Object.assign(threads, { isMainThread: false, threadId, parentPort: adoptPort(port), workerData });
  for (const [name, value] of variables ?? []) env[name] = value;
  environmentData = inherited || environmentData;
  process.argv.splice(1, Infinity, file, ...(argv ?? []));
  process.chdir = () => {
    throw nodeError(TypeError, 'ERR_WORKER_UNSUPPORTED_OPERATION', 'process.chdir() is not supported in workers');
  };
  writeToParent();
  reportFatalErrorsWith((error) => send('worker.fail', serialize(flattenError(error))));
  return runMain(file, source ?? undefined);
};

export default threads;
