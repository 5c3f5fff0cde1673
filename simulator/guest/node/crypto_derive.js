// Keys from passwords: pbkdf2, scrypt and hkdf.
import { nodeError, outOfRange, validateInt32, validateInteger, validateUint32 } from '../core/codes.js';
import { unsupported } from '../core/stack.js';
import { Buffer } from './buffer.js';
import { DIGESTS, error, toDigest, toInput, withCallback } from './crypto_calls.js';
import { secretOf } from './crypto_keys.js';
import { inspect } from './inspect.js';
import { runSync, toBuffer } from './pool_calls.js';

/** Stands in for a key that the program's text never looks at. Only printing its promise could show it. */
function unread(size) {
  const value = () => unsupported('printing the promise of a key that nothing else reads');
  return Object.defineProperty(Buffer.alloc(size), inspect.custom, { value });
}

const plan = (name, values, size) => ({
  api: `crypto.${name}`,
  values,
  error,
  result: (key) => (key ? toBuffer(key) : size ? unread(size) : Buffer.alloc(0)),
});

export function pbkdf2(source, password, salt, iterations, size, digest) {
  const [name, ...secrets] = [toDigest(digest), toInput(password, 'password'), toInput(salt, 'salt')];
  validateInt32(iterations, 'iterations', 1);
  validateInt32(size, 'keylen', 0);
  return plan('pbkdf2', [...secrets, iterations, size, name, source], size);
}

/** Each of scrypt's parameters has two names, and 0 means its default. */
function parameter(options, short, long, fallback) {
  const [first, second] = [options?.[short], options?.[long]];
  if (first !== undefined && second !== undefined) {
    const message = `Option "${short}" cannot be used in combination with option "${long}"`;
    throw nodeError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  const value = first === undefined ? second : first;
  if (value !== undefined) validateUint32(value, first === undefined ? long : short);
  return value || fallback;
}

function scrypt(source, password, salt, size, options) {
  const secrets = [toInput(password, 'password'), toInput(salt, 'salt')];
  validateInt32(size, 'keylen', 0);
  const n = parameter(options, 'N', 'cost', 16384);
  const [r, p] = [parameter(options, 'r', 'blockSize', 8), parameter(options, 'p', 'parallelization', 1)];
  const { maxmem = 0 } = options ?? {};
  validateInteger(maxmem, 'maxmem', 0);
  const invalid = (why) => nodeError(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', `Invalid scrypt params${why}`);
  if (n < 2 || n & (n - 1)) throw invalid('');
  if (128 * r * (n + p + 2) > (maxmem || 32 << 20) || n >= 2 ** (16 * r) || r * p >= 2 ** 30) {
    throw invalid(': error:030000AC:digital envelope routines::memory limit exceeded');
  }
  return plan('scrypt', [...secrets, size, n, r, p, source], size);
}

export function hkdf(source, digest, key, salt, info, size) {
  const name = toDigest(digest);
  const inputs = [secretOf(key) ?? toInput(key, 'ikm'), toInput(salt, 'salt'), toInput(info, 'info')];
  validateInteger(size, 'length', 0);
  if (inputs[2].length > 1024) throw outOfRange('info', 'must not contain more than 1024 bytes', inputs[2].length);
  if (size > 255 * DIGESTS[name]) throw nodeError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  return { ...plan('hkdf', [name, ...inputs, size, source]), result: (bytes) => bytes ?? new ArrayBuffer(size) };
}

export default {
  pbkdf2: withCallback('pbkdf2', pbkdf2),
  pbkdf2Sync: (...values) => runSync(pbkdf2('', ...values)),
  scrypt: withCallback('scrypt', scrypt),
  scryptSync: (...values) => runSync(scrypt('', ...values)),
  hkdf: withCallback('hkdf', hkdf),
  hkdfSync: (...values) => runSync(hkdf('', ...values)),
};
