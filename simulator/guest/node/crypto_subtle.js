// crypto.subtle: digests, and raw secret keys for PBKDF2, HKDF and HMAC. An AES key can be made, but not used.
import { nodeError } from '../core/codes.js';
import { unsupported } from '../core/stack.js';
import { Buffer } from './buffer.js';
import { digestNamed } from './crypto_calls.js';
import { hkdf, pbkdf2 } from './crypto_derive.js';
import { CryptoKey } from './crypto_keys.js';
import { DOMException } from './dom_exception.js';
import { standIn } from './gaps.js';
import { isBinary, runWithPromise, toBytes } from './pool_calls.js';
import types, { keys } from './types.js';
import { INTERNAL } from './web_interface.js';

const DERIVING = ['deriveKey', 'deriveBits'];
const WRAPPING = ['wrapKey', 'unwrapKey'];
const CIPHERING = ['encrypt', 'decrypt', ...WRAPPING];
/** What each kind of key can be for, in the order in which a key lists it. */
const USAGES = {
  __proto__: null,
  ...{ PBKDF2: DERIVING, HKDF: DERIVING, HMAC: ['sign', 'verify'] },
  ...{ 'AES-CBC': CIPHERING, 'AES-CTR': CIPHERING, 'AES-GCM': CIPHERING, 'AES-KW': WRAPPING },
};
const AES_BITS = [128, 192, 256];
const BLOCK_BITS = { 'SHA-1': 512, 'SHA-256': 512, 'SHA-384': 1024, 'SHA-512': 1024 };
const BINARY = 'instance of ArrayBuffer, Buffer, TypedArray, or DataView';
const NORMALIZING = 'Failed to normalize algorithm:';

const nameOf = (algorithm) => `${algorithm?.name ?? algorithm}`.toUpperCase();
const unrecognized = () => new DOMException('Unrecognized algorithm name', 'NotSupportedError');
const atOnce = (value) => ({ needless: true, result: () => value });

/** A copy of the bytes. `place` begins the message if they are something else. */
function toSource(value, place) {
  if (isBinary(value)) return toBytes(value).slice();
  throw nodeError(TypeError, 'ERR_INVALID_ARG_TYPE', `${place} is not ${BINARY}.`);
}

function toKey(value, place) {
  if (types.isCryptoKey(value)) return keys.get(value);
  throw nodeError(TypeError, 'ERR_INVALID_ARG_TYPE', `${place} is not of type CryptoKey.`);
}

function toHash(algorithm) {
  if (!/^SHA(-1|3?-(256|384|512))$/.test(nameOf(algorithm))) throw unrecognized();
  return nameOf(algorithm);
}

/** The name of a kind of key, which must be one that has this `usage` if any is given. */
function toKind(algorithm, usage) {
  const name = nameOf(algorithm);
  if (!USAGES[name]) unsupported(`the algorithm ${name} of crypto.subtle`);
  if (usage && !USAGES[name].includes(usage)) throw unrecognized();
  return name;
}

function required(algorithm, member, dictionary) {
  if (algorithm[member] !== undefined) return algorithm[member];
  const why = `can not be converted to '${dictionary}' because '${member}' is required in '${dictionary}'`;
  throw nodeError(TypeError, 'ERR_MISSING_OPTION', `${NORMALIZING} passed algorithm ${why}.`);
}

/** As a key shows it, but for a `length` that is yet to be checked. */
function toKeyAlgorithm(algorithm) {
  const name = toKind(algorithm);
  if (name !== 'HMAC') return { name };
  return { name, length: algorithm.length, hash: { name: toHash(required(algorithm, 'hash', 'HmacImportParams')) } };
}

function newKey(secret, algorithm, extractable, wanted) {
  const { name } = algorithm;
  const [allowed, length, isAes] = [USAGES[name], secret.length * 8, name.startsWith('AES')];
  if (allowed === DERIVING && extractable) throw new DOMException(`${name} keys are not extractable`, 'SyntaxError');
  if (!wanted.every((usage) => allowed.includes(usage))) {
    const kind = isAes ? 'an AES' : allowed === DERIVING ? `a ${name}` : name;
    throw new DOMException(`Unsupported key usage for ${kind} key`, 'SyntaxError');
  }
  if (name === 'HMAC' && !length) throw new DOMException('Zero-length key is not supported', 'DataError');
  if (isAes ? !AES_BITS.includes(length) : (algorithm.length ?? length) !== length) {
    throw new DOMException('Invalid key length', 'DataError');
  }
  if (!wanted.length) throw new DOMException('Usages cannot be empty when importing a secret key.', 'SyntaxError');
  return new CryptoKey(INTERNAL, {
    secret: Buffer.from(secret.buffer),
    extractable: Boolean(extractable),
    algorithm: allowed === DERIVING ? algorithm : { ...algorithm, length },
    usages: allowed.filter((usage) => wanted.includes(usage)),
  });
}

/** Checks what both ways of deriving check. The function returned makes the plan for so many bits. */
function derivation(call, algorithm, baseKey) {
  const key = toKey(baseKey, call.argument('2nd'));
  const name = toKind(algorithm, call.name);
  const dictionary = name === 'HKDF' ? 'HkdfParams' : 'Pbkdf2Params';
  const member = (which) => required(algorithm, which, dictionary);
  const bytes = (which) => toSource(member(which), `${NORMALIZING} '${which}' of '${dictionary}' (passed algorithm)`);
  const [hash, second] = [member('hash'), name === 'HKDF' ? bytes('info') : Math.trunc(member('iterations'))];
  if (second === 0) throw new DOMException('iterations cannot be zero', 'OperationError');
  const [salt, digest] = [bytes('salt'), toHash(hash)];
  if (!key.usages.includes(call.name)) {
    throw new DOMException(`baseKey does not have ${call.name} usage`, 'InvalidAccessError');
  }
  if (key.algorithm.name !== name) throw new DOMException('Key algorithm mismatch', 'InvalidAccessError');

  return (bits) => {
    call.hops = 1;
    if (bits === null) throw new DOMException('length cannot be null', 'OperationError');
    if (bits % 8) throw new DOMException('length must be a multiple of 8', 'OperationError');
    if (!bits) return atOnce(new ArrayBuffer(0));
    // Node makes the same calls, so the pool cannot tell these jobs from those of crypto.pbkdf2 and crypto.hkdf.
    if (name === 'HKDF') return hkdf('', digest, key.secret, salt, second, bits / 8);
    const plan = pbkdf2('', key.secret, salt, second, bits / 8, digest);
    return { ...plan, result: (derived) => plan.result(derived).buffer };
  };
}

/** How many bits to derive for a key of this algorithm. */
function bitsFor({ name, hash }, length) {
  if (USAGES[name] === DERIVING) return null;
  const bits = length ?? BLOCK_BITS[hash?.name];
  if (hash ? bits > 0 : AES_BITS.includes(bits)) return bits;
  const message = hash ? 'Invalid key length' : 'AES key length must be 128, 192, or 256 bits';
  throw new DOMException(message, 'OperationError');
}

function hmac(call, algorithm, { secret, algorithm: own, usages }, data) {
  call.hops = 1;
  if (toKind(algorithm, call.name) !== own.name) throw new DOMException('Key algorithm mismatch', 'InvalidAccessError');
  if (!usages.includes(call.name)) {
    throw new DOMException(`Unable to use this key to ${call.name}`, 'InvalidAccessError');
  }
  return { api: `crypto.subtle.${call.name}`, values: [digestNamed(own.hash.name), secret, data] };
}

/** Each gives a plan. `call.hops` is how many promise jobs late it settles, if it makes no trip. */
const PLANS = {
  digest(call, algorithm, data) {
    const bytes = toSource(data, call.argument('2nd'));
    return { api: 'crypto.subtle.digest', values: [digestNamed(toHash(algorithm)), bytes] };
  },

  importKey(call, format, data, algorithm, extractable, usages) {
    if (format !== 'raw') unsupported(`importing a key in the ${format} format`);
    return atOnce(newKey(toSource(data, call.argument('2nd')), toKeyAlgorithm(algorithm), extractable, [...usages]));
  },

  exportKey(call, format, key) {
    const { secret, algorithm, extractable } = toKey(key, call.argument('2nd'));
    if (USAGES[algorithm.name] === DERIVING) {
      throw new DOMException(`${algorithm.name} key export is not supported`, 'NotSupportedError');
    }
    if (!extractable) throw new DOMException('key is not extractable', 'InvalidAccessException');
    if (format !== 'raw') unsupported(`exporting a key in the ${format} format`);
    call.hops = 1;
    return atOnce(new Uint8Array(secret).buffer);
  },

  deriveBits(call, algorithm, key, bits = null) {
    return derivation(call, algorithm, key)(bits === null ? null : bits >>> 0);
  },

  deriveKey(call, algorithm, key, wanted, extractable, usages) {
    const [toPlan, own, listed] = [derivation(call, algorithm, key), toKeyAlgorithm(wanted), [...usages]];
    const plan = toPlan(bitsFor(own, wanted.length));
    return { ...plan, result: (bits) => newKey(new Uint8Array(plan.result(bits)), own, extractable, listed) };
  },

  sign: (call, algorithm, key, data) =>
    hmac(call, algorithm, toKey(key, call.argument('2nd')), toSource(data, call.argument('3rd'))),

  verify(call, algorithm, key, signature, data) {
    const [details, given] = [toKey(key, call.argument('2nd')), toSource(signature, call.argument('3rd'))];
    const plan = hmac(call, algorithm, details, toSource(data, call.argument('4th')));
    return { ...plan, result: (right) => Buffer.from(right).equals(given) };
  },
};

class SubtleCrypto {}

for (const [name, toPlan] of Object.entries(PLANS)) {
  const [failed, least] = [`Failed to execute '${name}' on 'SubtleCrypto':`, toPlan.length - 1];
  SubtleCrypto.prototype[name] = {
    [name](...values) {
      const call = { name, hops: 0, argument: (nth) => `${failed} ${nth} argument` };
      const checked = () => {
        if (values.length >= least) return toPlan(call, ...values);
        const why = `${least} arguments required, but only ${values.length} present.`;
        throw nodeError(TypeError, 'ERR_MISSING_ARGS', `${failed} ${why}`);
      };
      return runWithPromise(checked, () => call.hops);
    },
  }[name];
}
for (const name of ['encrypt', 'decrypt', 'generateKey', 'wrapKey', 'unwrapKey']) {
  SubtleCrypto.prototype[name] = standIn(`crypto.subtle.${name}`);
}

export const subtle = new SubtleCrypto();
