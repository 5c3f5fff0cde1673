// node:crypto, and the global `crypto`.
import derivations from './crypto_derive.js';
import hashes, { digest } from './crypto_hash.js';
import keys from './crypto_keys.js';
import random, { getRandomValues, randomUUID } from './crypto_random.js';
import { standIn } from './gaps.js';

const ABSENT = 'encrypt decrypt sign verify generateKey deriveKey deriveBits importKey exportKey wrapKey unwrapKey';

class SubtleCrypto {}
SubtleCrypto.prototype.digest = digest;
for (const name of ABSENT.split(' ')) SubtleCrypto.prototype[name] = standIn(`crypto.subtle.${name}`);

const subtle = new SubtleCrypto();

class Crypto {}
Object.assign(Crypto.prototype, { subtle, getRandomValues, randomUUID });

export default { ...derivations, ...hashes, ...keys, ...random, subtle, webcrypto: new Crypto() };
