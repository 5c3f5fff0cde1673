// Errors as V8 shows them: their `stack`, and the messages of those that the engine throws.
import { call } from './host.js';
import { reword } from './messages.js';
import { columnIn, isBody, isEsModule } from './sources.js';
import { functionOf, locate, prepareStacksWith } from './stack.js';

const { apply, construct, defineProperty, getOwnPropertyDescriptor, setPrototypeOf } = Reflect;
const { isError } = Error;
const { toString } = Error.prototype;
const { has } = WeakSet.prototype;
const { isPrototypeOf } = Object.prototype;
const [NativeError, EngineError] = [Error, globalThis.InternalError];

/** For each error: the engine's `sites`, and once they are known, its `place` and the text of its `stack`. */
const traces = new WeakMap();
const coded = new WeakSet();

const isProgram = (site) => site.getFileName()?.[0] === '/';

/** Where an error was made, in the form that Python reads, however its `stack` was changed since. */
export function placeOf(error) {
  const trace = traces.get(error);
  return trace ? (trace.place ??= locate(trace.sites)) : '';
}

/** Give a place to an error that was made where none of the program's code was running. */
export function blame(error, place) {
  if (!placeOf(error)) traces.set(error, { sites: [], ...traces.get(error), place });
}

/** Node puts the `code` of its own errors in the first line of their stack. */
export const showCodeInStack = (error) => coded.add(error);

/** What `Error.prepareStackTrace` is given. The engine's own would hand a program our functions. */
class CallSite {
  #file;
  #line;
  #column;
  #name;
  #isBody;
  #constructs;

  constructor(site, line = site.getLineNumber()) {
    const path = site.getFileName();
    this.#file = isEsModule(path) ? `file://${path}` : path;
    this.#line = line;
    this.#column = columnIn(path, line, site.getColumnNumber());
    this.#name = site.getFunctionName() || null;
    this.#isBody = isProgram(site) && isBody(functionOf(site));
    this.#constructs = site.isConstructor();
  }

  getFileName() {
    return this.#file;
  }

  getScriptNameOrSourceURL() {
    return this.#file;
  }

  getLineNumber() {
    return this.#line;
  }

  getColumnNumber() {
    return this.#column;
  }

  getFunctionName() {
    return this.#name;
  }

  getTypeName() {
    return this.#isBody ? 'Object' : null;
  }

  isConstructor() {
    return this.#constructs;
  }

  isToplevel() {
    return !this.#isBody;
  }

  toString() {
    const at = `${this.#file}:${this.#line}:${this.#column}`;
    const name = this.#isBody ? 'Object.<anonymous>' : this.#name;
    return name ? `${this.#constructs ? 'new ' : ''}${name} (${at})` : at;
  }
}

// The engine keeps no receiver, and no frame for eval or await.
const UNKNOWN = { getThis: undefined, getFunction: undefined, getEvalOrigin: undefined, getMethodName: null };
for (const [name, value] of Object.entries({ ...UNKNOWN, isEval: false, isNative: false, isAsync: false })) {
  defineProperty(CallSite.prototype, name, { value: () => value, writable: true, configurable: true });
}

function defaultStack(error, sites) {
  const title = coded.has(error) ? `${error.name} [${error.code}]: ${error.message}` : apply(toString, error, []);
  return [title, ...sites].join('\n    at ');
}

let preparing = false;

/** V8 writes a stack when it is first read, so it shows a `name` that a constructor set. */
function writeStack(error, { sites, limit, line }) {
  if (typeof limit !== 'number') return undefined;
  const shown = sites
    .filter(isProgram)
    .slice(0, limit > 0 ? limit : 0)
    .map((site, i) => new CallSite(site, i ? undefined : line));
  const prepare = NativeError.prepareStackTrace;
  if (preparing || typeof prepare !== 'function' || prepare === defaultStack) return defaultStack(error, shown);
  preparing = true;
  try {
    // Libraries count on some frames below their own, where Node has its internal ones.
    const ours = sites.filter((site) => !isProgram(site)).map((site) => new CallSite(site));
    return NativeError.prepareStackTrace(error, [...shown, ...ours].slice(0, limit > 0 ? limit : 0));
  } finally {
    preparing = false;
  }
}

function holderOf(object) {
  while (object && !traces.has(object)) object = Object.getPrototypeOf(object);
  return object;
}

const stackProperty = {
  __proto__: null,
  get() {
    const trace = traces.get(holderOf(this));
    return trace && (trace.stack ??= { text: writeStack(holderOf(this), trace) }).text;
  },
  set(text) {
    if (traces.has(this)) traces.get(this).stack = { text };
    else defineProperty(this, 'stack', { value: text, writable: true, configurable: true });
  },
  configurable: true,
};

function attach(object, trace) {
  trace.limit = NativeError.stackTraceLimit;
  traces.set(object, trace);
  return defineProperty(object, 'stack', stackProperty);
}

// The engine throws these types too. Its errors are told from a program's by the frame of the stand-in.
const standIns = new WeakSet();
for (const Native of [TypeError, RangeError, ReferenceError, SyntaxError, URIError]) {
  const standIn = function (message, options) {
    return construct(Native, [message, options], new.target ?? standIn);
  };
  for (const key of ['length', 'name', 'prototype'])
    defineProperty(standIn, key, getOwnPropertyDescriptor(Native, key));
  setPrototypeOf(standIn, NativeError);
  standIns.add((Native.prototype.constructor = globalThis[Native.name] = standIn));
}

/** V8 leaves out the constructors that made the error. */
function withoutConstructors(error, sites) {
  const makes = (site) => site.isConstructor() && apply(isPrototypeOf, functionOf(site)?.prototype ?? {}, [error]);
  let first = sites.length > 1 && apply(has, standIns, [functionOf(sites[1])]) ? 2 : 0; // below its call of `construct`
  while (first < sites.length && makes(sites[first])) first++;
  return first ? sites.slice(first) : sites;
}

prepareStacksWith((error, sites) => {
  if (error instanceof EngineError) {
    if (error.message === 'interrupted') call('interrupted', locate(sites));
    if (error.message === 'out of memory') call('out-of-memory', locate(sites));
  }
  if (!isError(error) || traces.has(error)) return '';
  const trace = { __proto__: null, sites: withoutConstructors(error, sites) };
  attach(error, trace);
  if (trace.sites === sites && standIns.has(error.constructor)) {
    const better = reword(error.message, placeOf(error), sites);
    if (better) error.message = better.message;
    if (better?.path) trace.place = `at ${better.path}:${better.line}:1`;
    // The engine's line is that of the last name it passed, which may be in an argument or an earlier statement.
    if (better?.line) trace.place = trace.place.replace(/:\d+(?=:\d+\)?$)/m, `:${(trace.line = better.line)}`);
  }
  return ''; // without a text, the engine would ask again in each frame that the error passes
});

delete NativeError.prototype.stack;

NativeError.captureStackTrace = {
  captureStackTrace(object, above) {
    if (Object(object) !== object) throw new TypeError(`Invalid argument ${String(object)}`);
    const { sites } = traces.get(new NativeError()) ?? { sites: [] };
    const cut = typeof above === 'function' ? sites.findIndex((site) => functionOf(site) === above) : 0;
    const trace = { __proto__: null, sites: cut < 0 ? [] : sites.slice(cut + 1), place: placeOf(object) || undefined };
    if (!attach(object, trace)) throw new TypeError('Cannot define property stack, object is not extensible');
  },
}.captureStackTrace;

defineProperty(NativeError, 'prepareStackTrace', { value: defaultStack, writable: true, configurable: true });

// The engine's Promise.any rejects with an error that has no message. Catching it later would cost a hop.
const { any } = Promise;

Promise.any = {
  any(promises) {
    const Real = this;
    function Intercepting(executor) {
      return new Real((resolve, reject) => {
        executor(resolve, (error) => {
          if (error instanceof AggregateError && !traces.has(error)) {
            attach(error, { __proto__: null, sites: [] });
            defineProperty(error, 'message', {
              value: 'All promises were rejected',
              writable: true,
              configurable: true,
            });
          }
          reject(error);
        });
      });
    }
    Intercepting.resolve = (value) => Real.resolve(value);
    return apply(any, Intercepting, [promises]);
  },
}.any;
