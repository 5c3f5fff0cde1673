// node:util.
import { invalidArgType, validateAbortSignal, validateFunction, validateOneOf, validateString } from '../core/codes.js';
import { addAbortListener } from './abort.js';
import { isDeepStrictEqual } from './deep_equal.js';
import { env } from './env.js';
import { format, formatWithOptions, inspect, stripVTControlCharacters } from './inspect.js';
import process from './process.js';
import { callbackify, promisify } from './promisify.js';
import { TextDecoder, TextEncoder } from './text_coders.js';
import types from './types.js';
import { emitWarning, warnOnce } from './warnings.js';

function inherits(child, parent) {
  if (child === undefined || child === null) throw invalidArgType('ctor', 'Function', child);
  if (parent === undefined || parent === null) throw invalidArgType('superCtor', 'Function', parent);
  if (parent.prototype === undefined) throw invalidArgType('superCtor.prototype', 'Object', undefined);
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

function deprecate(original, message, code) {
  validateFunction(original, 'fn');
  let warned = false;
  function deprecated(...values) {
    if (!warned) (code === undefined ? emitWarning : warnOnce)(message, 'DeprecationWarning', code);
    warned = true;
    return new.target ? Reflect.construct(original, values, new.target) : Reflect.apply(original, this, values);
  }
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.setPrototypeOf(deprecated, original);
}

/** The output is never a terminal, so text is styled only when the program insists. */
function styleText(styles, text, { validateStream = true } = {}) {
  validateString(text, 'text');
  const names = [styles].flat().filter((name) => name !== 'none');
  for (const name of names)
    if (!inspect.colors[name]) validateOneOf(name, 'format', Object.getOwnPropertyNames(inspect.colors));
  if (validateStream && !['', '1', '2', '3', 'true'].includes(env.FORCE_COLOR)) return text;
  const wrap = (inner, [on, off]) => `\x1b[${on}m${inner}\x1b[${off}m`;
  return names.map((name) => inspect.colors[name]).reduceRight(wrap, text);
}

function debuglog(section) {
  const name = section.toUpperCase();
  const patterns = (env.NODE_DEBUG ?? '').toUpperCase().split(',');
  const enabled = patterns.some((pattern) =>
    new RegExp(`^${pattern.split('*').map(RegExp.escape).join('.*')}$`).test(name),
  );
  const log = (...values) => void (enabled && process.stderr.write(`${name} ${process.pid}: ${format(...values)}\n`));
  return Object.assign(log, { enabled });
}

async function aborted(signal) {
  validateAbortSignal(signal ?? null, 'signal');
  return signal.aborted ? Promise.resolve() : new Promise((resolve) => addAbortListener(signal, resolve));
}

export default {
  aborted,
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  format,
  formatWithOptions,
  inherits,
  inspect,
  isArray: deprecate(
    Array.isArray,
    'The `util.isArray` API is deprecated. Please use `Array.isArray()` instead.',
    'DEP0044',
  ),
  isDeepStrictEqual,
  promisify,
  stripVTControlCharacters,
  styleText,
  toUSVString: (text) => `${text}`.toWellFormed(),
  TextDecoder,
  TextEncoder,
  types,
};
