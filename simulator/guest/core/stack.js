// The engine's stack traces. Programs see V8's form of them; see errors.js.
import { call } from './host.js';
import { roomyHook } from './natives.js';

const NativeError = Error;
const { apply, defineProperty, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;
const setHook = getOwnPropertyDescriptor(Error, 'prepareStackTrace').set;
const hook = roomyHook();
const unbound = (method) => Function.prototype.call.bind(method);
const includes = unbound(String.prototype.includes);
const LONGEST_NAME = 100;

/** What `hook` calls. */
export let prepareStack;

// From here on these two are ordinary properties, and only we can reach the engine's.
Error.stackTraceLimit = 17;
defineProperty(Error, 'stackTraceLimit', { value: 10, writable: true, enumerable: true, configurable: true });
delete Error.prepareStackTrace;

const { captureStackTrace } = Error;

/** Have the engine call `prepare(error, callSites)` for the `stack` of each new error. */
export function prepareStacksWith(prepare) {
  prepareStack = prepare;
  apply(setHook, NativeError, [hook]);
}

let captured;
const keep = (_, sites) => void (captured = sites);

/** The engine's call sites. There are none while it is busy with another trace, or when the stack is full. */
function capture() {
  captured = [];
  apply(setHook, NativeError, [keep]);
  try {
    captureStackTrace({ __proto__: null });
  } finally {
    apply(setHook, NativeError, [hook]);
  }
  const sites = captured;
  captured = undefined; // they would keep their functions alive
  return sites;
}

// A program may get hold of the engine's call sites, through Array.prototype. It must not reach our functions by them.
const Site = getPrototypeOf(capture()[0]);
export const functionOf = unbound(Site.getFunction);
delete Site.getFunction;
Object.freeze(Site);

/** A program chooses the names of its functions and files, and could make one read as a frame of another file. */
function isPlainName(name) {
  return name && name.length <= LONGEST_NAME && !includes(name, '(') && !includes(name, '\n');
}

/** The program's own frames, as recorder.py reads them. One that called code from no file is named `eval`. */
export function locate(sites) {
  let text = '';
  let evaluates = false;
  for (let i = 0; i < sites.length; i++) {
    const site = sites[i];
    const file = site.getFileName();
    if (file === 'node:internal' || typeof file !== 'string') continue;
    if (file[0] === '/' && !includes(file, '\n')) {
      const name = evaluates ? 'eval' : site.getFunctionName();
      text += `\nat ${isPlainName(name) ? name : '<anonymous>'} (${file}:${site.getLineNumber()}:${site.getColumnNumber()})`;
      evaluates = false;
    } else {
      evaluates = true;
    }
  }
  return text;
}

/** Where the program is. */
export const here = () => locate(capture());

/** Stop the run, because the program used a part of Node that is not simulated. */
export function unsupported(name) {
  call('unsupported', `${name}`, here());
}
