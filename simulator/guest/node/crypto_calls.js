// What crypto's functions share: their inputs, the names of digests, and the forms of a job.
import { invalidArgType, nodeError, validateFunction, validateString } from '../core/codes.js';
import { hiddenTextOf } from '../core/marks.js';
import { unsupported } from '../core/stack.js';
import { isBinary, runWithCallback, runWithPromise, toBytes } from './pool_calls.js';
import { customPromisify } from './promisify.js';
import types from './types.js';

const { apply } = Reflect;
const { toString } = Function.prototype;
/** The text of a promise's `resolve` and `reject`, which take only the first argument. */
const RESOLVE = apply(toString, Promise.withResolvers().resolve, []);

/** Each digest's size in bytes. costs.py has the same names. */
export const DIGESTS = {
  __proto__: null,
  ...{ md5: 16, ripemd160: 20, sha1: 20, sha224: 28, sha256: 32, sha384: 48, sha512: 64 },
  ...{ 'sha512-224': 28, 'sha512-256': 32, 'sha3-224': 28, 'sha3-256': 32, 'sha3-384': 48, 'sha3-512': 64 },
  ...{ blake2b512: 64, blake2s256: 32 },
};

/** OpenSSL's usual name for a digest, or undefined. It also takes 'SHA-256', 'RSA-SHA256' and 'sha512/256'. */
export function digestNamed(given) {
  const name = given.toLowerCase().replace(/^rsa-/, '').replace(/^sha2?-/, 'sha').replace('/', '-');
  if (/^(shake|sm3)/.test(name)) unsupported(`the ${name} digest`);
  return name in DIGESTS ? name : undefined;
}

export function toDigest(given, argument = 'digest') {
  validateString(given, argument);
  const name = digestNamed(given);
  if (!name) throw nodeError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${given}`);
  return name;
}

/** `more` names the other classes that the argument may be of. */
export function toInput(value, name, encoding, more = []) {
  if (typeof value === 'string' || isBinary(value)) return toBytes(value, encoding);
  throw invalidArgType(name, ['string', 'ArrayBuffer', 'Buffer', 'TypedArray', 'DataView', ...more], value);
}

export const error = ({ message }) => new Error(message);

/** Python reads a callback's text to learn whether it looks at the result; see node/crypto_unread.py. */
export function sourceOf(callback) {
  const source = apply(toString, callback, []);
  const hidden = source.endsWith('[native code] }') && hiddenTextOf(callback);
  if (hidden) return hidden;
  return source === RESOLVE && !types.isProxy(callback) ? '(error) => {}' : source.slice(0, 2 ** 16);
}

/**
 * The callback form of a job, whose plan is made from the arguments and the callback's text.
 * It has a promise form of its own, because promisify's callback would hide whether the result is looked at.
 */
export function withCallback(name, toPlan, spread) {
  const start = (...values) => {
    const callback = typeof values.at(-1) === 'function' ? values.pop() : undefined;
    const plan = toPlan(callback ? sourceOf(callback) : '', ...values);
    validateFunction(callback, 'callback');
    runWithCallback(plan, callback, spread);
  };
  const promised = (...values) => runWithPromise(() => toPlan('', ...values));
  for (const form of [start, promised]) Object.defineProperty(form, 'name', { value: name });
  return Object.defineProperty(start, customPromisify, { value: promised });
}
