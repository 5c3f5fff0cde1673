// KeyObjects and CryptoKeys, and generating pairs of keys.
import { invalidArgValue, nodeError, validateObject, validateString, validateUint32 } from '../core/codes.js';
import { unsupported } from '../core/stack.js';
import { Buffer } from './buffer.js';
import { error, toInput, withCallback } from './crypto_calls.js';
import { inspect } from './inspect.js';
import { runSync, toBuffer } from './pool_calls.js';
import { keys } from './types.js';
import { checkInternal, webInterface } from './web_interface.js';

const CURVES = { __proto__: null, 'P-256': 'prime256v1', 'P-384': 'secp384r1', 'P-521': 'secp521r1' };
for (const name of ['secp256k1', ...Object.values(CURVES)]) CURVES[name] = name;

const PLAIN_KINDS = ['ed25519', 'ed448', 'x25519', 'x448'];
/** The layouts of each half of a pair, with the one kind of key that some are for. */
const LAYOUTS = { public: { spki: '', pkcs1: 'rsa' }, private: { pkcs8: '', pkcs1: 'rsa', sec1: 'ec' } };

export const secretOf = (key) => keys.get(key)?.secret;

class KeyObject {
  constructor(details) {
    keys.set(this, details);
  }

  get type() {
    return keys.get(this).type;
  }

  equals(other) {
    const [mine, theirs] = [keys.get(this), keys.get(other)];
    return mine.type === theirs?.type && (mine.secret ? mine.secret.equals(theirs.secret) : mine.pair === theirs.pair);
  }
}
Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, { value: 'KeyObject', configurable: true });

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return secretOf(this).length;
  }

  export(options) {
    if (options?.format === 'jwk') return { kty: 'oct', k: secretOf(this).toString('base64url') };
    return Buffer.from(secretOf(this));
  }
}

class AsymmetricKeyObject extends KeyObject {
  get asymmetricKeyType() {
    return keys.get(this).pair.kind;
  }

  get asymmetricKeyDetails() {
    const { bits, exponent, curve } = keys.get(this).pair;
    return bits ? { modulusLength: bits, publicExponent: BigInt(exponent) } : curve ? { namedCurve: curve } : {};
  }

  export(options) {
    const { type, pair } = keys.get(this);
    validateObject(options, 'options');
    return exported(pair, type, toEncoding(options, 'options', pair.kind, type));
  }
}

class PublicKeyObject extends AsymmetricKeyObject {}

class PrivateKeyObject extends AsymmetricKeyObject {}

export class CryptoKey {
  constructor(internal = undefined, details = undefined) {
    checkInternal(internal);
    keys.set(this, details);
  }

  get type() {
    return 'secret';
  }

  get extractable() {
    return keys.get(this).extractable;
  }

  get algorithm() {
    return keys.get(this).algorithm;
  }

  get usages() {
    return keys.get(this).usages;
  }

  [inspect.custom](depth, options) {
    const { type, extractable, algorithm, usages } = this;
    const deeper = { ...options, depth: options.depth === null ? null : options.depth - 1 };
    return depth < 0 ? this : `CryptoKey ${inspect({ type, extractable, algorithm, usages }, deeper)}`;
  }
}
webInterface(CryptoKey);

function toEncoding(options, name, kind, half) {
  if (typeof options !== 'object') throw invalidArgValue(name, options);
  const { format, type, cipher } = options;
  if (format === 'jwk') return { format };
  if (format !== 'pem' && format !== 'der') throw invalidArgValue(`${name}.format`, format);
  if (typeof type !== 'string' || !Object.hasOwn(LAYOUTS[half], type)) throw invalidArgValue(`${name}.type`, type);
  const only = LAYOUTS[half][type];
  if (only && only !== kind) {
    const message = `The selected key encoding ${type} can only be used for ${only.toUpperCase()} keys.`;
    throw nodeError(Error, 'ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS', message);
  }
  return { format, type, cipher };
}

function exported({ seed, kind, bits, exponent, curve }, half, { format, type, cipher }) {
  if (format === 'jwk') unsupported('exporting a key pair as JWK');
  if (cipher && half === 'private') unsupported('encrypting a private key');
  const values = [seed, kind, bits, exponent, curve, half === 'private', type, format === 'pem'];
  const bytes = runSync({ api: 'crypto.KeyObject.export', values, result: toBuffer });
  return format === 'pem' ? bytes.toString() : bytes;
}

function toSpecification(kind, options) {
  const specification = { kind, bits: 0, exponent: 0, curve: '' };
  if (options !== undefined || kind === 'rsa' || kind === 'ec') validateObject(options, 'options');
  if (kind === 'rsa') {
    const [bits, exponent] = [options.modulusLength, options.publicExponent ?? 65537];
    validateUint32(bits, 'options.modulusLength');
    validateUint32(exponent, 'options.publicExponent');
    return { ...specification, bits, exponent };
  }
  if (kind === 'ec') {
    const { namedCurve } = options;
    validateString(namedCurve, 'options.namedCurve');
    if (namedCurve in CURVES) return { ...specification, curve: CURVES[namedCurve] };
    if (/^(sec[pt]|prime|brainpool|[PBK]-)/.test(namedCurve)) unsupported(`the curve ${namedCurve}`);
    throw nodeError(TypeError, 'ERR_CRYPTO_INVALID_CURVE', 'Invalid EC curve name');
  }
  if (/^(rsa-pss$|dsa$|dh$|ml-|slh-)/.test(kind)) unsupported(`${kind} keys`);
  if (!PLAIN_KINDS.includes(kind)) throw invalidArgValue('type', kind, 'must be a supported key type');
  return specification;
}

function generate(source, kind, options) {
  validateString(kind, 'type');
  const specification = toSpecification(kind, options);
  const [publicEncoding, privateEncoding] = ['public', 'private'].map((half) => {
    const wanted = options?.[`${half}KeyEncoding`];
    return wanted && toEncoding(wanted, `options.${half}KeyEncoding`, kind, half);
  });
  const result = ([seed, isRead]) => {
    const pair = { ...specification, seed };
    const half = (Key, type, encoding) =>
      encoding && isRead ? exported(pair, type, encoding) : new Key({ type, pair });
    return {
      publicKey: half(PublicKeyObject, 'public', publicEncoding),
      privateKey: half(PrivateKeyObject, 'private', privateEncoding),
    };
  };
  const { bits, exponent, curve } = specification;
  return { api: 'crypto.generateKeyPair', values: [kind, bits, exponent, curve, source], result, error };
}

export default {
  KeyObject,
  generateKeyPair: withCallback('generateKeyPair', generate, ({ publicKey, privateKey }) => [publicKey, privateKey]),
  generateKeyPairSync: (kind, options) => runSync(generate('', kind, options)),
  createSecretKey: (key, encoding) =>
    new SecretKeyObject({ type: 'secret', secret: Buffer.from(toInput(key, 'key', encoding)) }),
};
