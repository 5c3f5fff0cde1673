// Hashes: createHash, createHmac and hash.
import { invalidArgType, invalidArgValue, nodeError, validateString } from '../core/codes.js';
import { unsupported } from '../core/stack.js';
import { Buffer } from './buffer.js';
import { digestNamed, DIGESTS, toDigest, toInput } from './crypto_calls.js';
import { secretOf } from './crypto_keys.js';
import { encodings, normalizeEncoding } from './encodings.js';
import { isBinary, runSync, toBytes } from './pool_calls.js';
import { streamLater } from './stream_later.js';
import types from './types.js';

/** Less data than this waits for the next update, which saves most hashes all but one request. */
const WORTH_SENDING = 4096;
const NOTHING = new Uint8Array(0);
let lastNumber = 0;

function toData(data, name, encoding) {
  if (typeof data === 'string' || types.isArrayBufferView(data)) return toBytes(data, normalizeEncoding(encoding));
  throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
}

function encoded(hex, encoding) {
  if (encoding === 'hex') return hex;
  const bytes = Buffer.from(encodings.hex.encode(hex).buffer);
  return encoding && Buffer.isEncoding(`${encoding}`) ? bytes.toString(`${encoding}`) : bytes;
}

function joined(first, second) {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** One hash in progress. Python has what was sent, under `number`. */
class Digester {
  number = ++lastNumber;
  waiting = NOTHING;
  finished = false;

  constructor(api, digest, key) {
    Object.assign(this, { api, digest, key });
  }

  send(data, last, original = 0) {
    this.waiting = NOTHING;
    return runSync({ api: this.api, values: [this.digest, this.key, this.number, original, data, last] });
  }

  checkOpen() {
    if (this.finished) throw nodeError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  }

  update(data, encoding) {
    this.checkOpen();
    if (this.hex) throw nodeError(Error, 'ERR_CRYPTO_HASH_UPDATE_FAILED', 'Hash update failed');
    const bytes = toData(data, 'data', encoding);
    const all = this.waiting.length || bytes.length < WORTH_SENDING ? joined(this.waiting, bytes) : bytes;
    if (all.length < WORTH_SENDING) this.waiting = all;
    else this.send(all, false);
  }

  finish(encoding) {
    this.checkOpen();
    this.finished = true;
    return encoded(this.result(), encoding);
  }

  result() {
    return (this.hex ??= this.send(this.waiting, true));
  }
}

class Digesting {
  #state;

  constructor(state) {
    if (!(state instanceof Digester)) unsupported(`new crypto.${new.target.name}`);
    this.#state = state;
  }

  update(data, encoding) {
    this.#state.update(data, encoding);
    return this;
  }

  digest(encoding) {
    // An Hmac's second digest is empty; a Hash's throws.
    return this instanceof Hmac && this.#state.finished ? encoded('', encoding) : this.#state.finish(encoding);
  }

  copy() {
    const original = this.#state;
    original.checkOpen();
    const copy = new Digester(original.api, original.digest, original.key);
    copy.send(original.waiting, false, original.number);
    return new this.constructor(copy);
  }

  _transform(chunk, encoding, done) {
    this.update(chunk, encoding);
    done();
  }

  /** After this, `digest` still works once. */
  _flush(done) {
    done(null, encoded(this.#state.result()));
  }
}

streamLater(Digesting, 'Transform');

class Hash extends Digesting {}

class Hmac extends Digesting {}

export default {
  Hash,
  Hmac,
  getHashes: () => Object.keys(DIGESTS).sort(),

  createHash(algorithm) {
    validateString(algorithm, 'algorithm');
    const name = digestNamed(algorithm);
    if (!name) throw new Error('Digest method not supported');
    return new Hash(new Digester('crypto.createHash', name, NOTHING));
  },

  createHmac(algorithm, key, options) {
    const name = toDigest(algorithm, 'hmac');
    const bytes = secretOf(key) ?? toInput(key, 'key', options?.encoding, ['KeyObject', 'CryptoKey']);
    return new Hmac(new Digester('crypto.createHmac', name, bytes.slice()));
  },

  hash(algorithm, input, options = 'hex') {
    validateString(algorithm, 'algorithm');
    const [name, data] = [digestNamed(algorithm), toData(input, 'input')];
    const encoding = typeof options === 'object' ? (options?.outputEncoding ?? 'hex') : options;
    if (encoding !== 'buffer' && !Buffer.isEncoding(encoding)) throw invalidArgValue('outputEncoding', encoding);
    if (!name) throw new Error(`Digest method ${algorithm} is not supported`);
    return encoded(runSync({ api: 'crypto.hash', values: [name, data] }), encoding);
  },

  timingSafeEqual(first, second) {
    const [a, b] = [first, second].map((value, i) => {
      if (isBinary(value)) return toBytes(value);
      const message = `The "buf${i + 1}" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`;
      throw nodeError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
    });
    if (a.length === b.length) return Buffer.compare(a, b) === 0;
    throw nodeError(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
  },
};
