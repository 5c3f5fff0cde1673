// node:crypto, and the global `crypto`.
import derivations from './crypto_derive.js';
import hashes from './crypto_hash.js';
import keys from './crypto_keys.js';
import random, { getRandomValues, randomUUID } from './crypto_random.js';
import { subtle } from './crypto_subtle.js';

class Crypto {}
Object.assign(Crypto.prototype, { subtle, getRandomValues, randomUUID });

export default { ...derivations, ...hashes, ...keys, ...random, subtle, webcrypto: new Crypto() };
