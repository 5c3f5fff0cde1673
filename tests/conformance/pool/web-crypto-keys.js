// crypto.subtle derives keys and signs on the pool. What makes no trip settles after a fixed number of promise jobs.
const { createHmac, createSecretKey } = require('node:crypto');
const { types } = require('node:util');

const { subtle } = crypto;
const [password, salt] = [new TextEncoder().encode('password'), Buffer.from('salt')];
const pbkdf2 = { name: 'PBKDF2', salt, iterations: 10, hash: 'SHA-256' };
const hmac = { name: 'HMAC', hash: { name: 'sha-512' } };
const aes = { name: 'AES-GCM', length: 256 };
const raw = (...rest) => subtle.importKey('raw', password, ...rest);

const cases = ({ base, bitsOnly, hkdf, signer, locked, signature }) => ({
  import: () => raw({ name: 'pbkdf2' }, 0, ['deriveBits', 'deriveKey', 'deriveBits']),
  bits: () => subtle.deriveBits(pbkdf2, base, 128),
  'no bits': () => subtle.deriveBits(pbkdf2, base, 0),
  hkdf: () => subtle.deriveBits({ name: 'HKDF', hash: 'SHA-1', salt, info: salt }, hkdf, 64),
  'AES key': () => subtle.deriveKey(pbkdf2, base, aes, true, ['decrypt', 'encrypt']),
  'its bytes': () => subtle.deriveKey(pbkdf2, base, aes, true, ['encrypt']).then((key) => subtle.exportKey('raw', key)),
  'HMAC key': () => subtle.deriveKey(pbkdf2, base, hmac, false, ['verify', 'sign']),
  export: () => subtle.exportKey('raw', signer),
  sign: () => subtle.sign('HMAC', signer, salt),
  verify: () => subtle.verify(hmac, signer, signature, salt),
  forged: () => subtle.verify(hmac, signer, salt, salt),
  'text as a password': () => subtle.importKey('raw', 'password', 'PBKDF2', false, ['deriveBits']),
  'too few arguments': () => raw('PBKDF2'),
  extractable: () => raw('PBKDF2', true, ['deriveBits']),
  'no usages': () => raw('PBKDF2', false, []),
  'wrong usage': () => raw('HKDF', false, ['sign']),
  'wrong HMAC usage': () => raw(hmac, false, ['encrypt']),
  'wrong AES usage': () => raw('AES-KW', false, ['encrypt']),
  'short AES key': () => raw(aes, false, ['encrypt']),
  'wrong HMAC length': () => raw({ ...hmac, length: 8 }, false, ['sign']),
  'empty HMAC key': () => subtle.importKey('raw', new Uint8Array(0), hmac, false, ['sign']),
  'HMAC without a hash': () => raw('HMAC', false, ['sign']),
  'not awaited': () => subtle.deriveBits(pbkdf2, Promise.resolve(base), 8),
  'text as a salt': () => subtle.deriveBits({ ...pbkdf2, salt: 'salt' }, base, 8),
  'no salt': () => subtle.deriveBits({ ...pbkdf2, salt: undefined }, base, 8),
  'no iterations': () => subtle.deriveBits({ ...pbkdf2, iterations: 0 }, base, 8),
  "Node's name for a hash": () => subtle.deriveBits({ ...pbkdf2, hash: 'sha256' }, base, 8),
  'no length': () => subtle.deriveBits(pbkdf2, base),
  'odd length': () => subtle.deriveBits(pbkdf2, base, 20),
  'other algorithm': () => subtle.deriveBits(pbkdf2, hkdf, 8),
  'not for deriving': () => subtle.deriveBits(hmac, base, 8),
  'only for bits': () => subtle.deriveKey(pbkdf2, bitsOnly, aes, true, ['encrypt']),
  'odd AES length': () => subtle.deriveKey(pbkdf2, base, { ...aes, length: 64 }, true, ['encrypt']),
  'key of no length': () => subtle.deriveKey(pbkdf2, base, 'HKDF', false, ['deriveBits']),
  'usage after the trip': () => subtle.deriveKey(pbkdf2, base, aes, true, ['sign']),
  'export a password': () => subtle.exportKey('raw', base),
  'export a locked key': () => subtle.exportKey('raw', locked),
  'only for verifying': () => subtle.sign('HMAC', locked, salt),
  'sign with a password': () => subtle.sign('HMAC', base, salt),
  'sign text': () => subtle.sign('HMAC', signer, 'text'),
});

(async () => {
  const keys = {
    base: await raw('PBKDF2', false, ['deriveBits', 'deriveKey']),
    bitsOnly: await raw('PBKDF2', false, ['deriveBits']),
    hkdf: await raw('HKDF', false, ['deriveBits']),
    signer: await raw(hmac, true, ['sign', 'verify']),
    locked: await raw(hmac, false, ['verify']),
    signature: createHmac('sha512', password).update(salt).digest(),
  };
  for (const [name, begin] of Object.entries(cases(keys))) {
    let ended = false;
    const result = begin().then(
      (value) => ((ended = true), value),
      (error) => ((ended = true), `${error.name} ${error.code}: ${error.message}`),
    );
    let hops = 0;
    for (; !ended && hops < 9; hops++) await null;
    console.log(name, hops, await result);
  }
  for (const key of [keys.base, createSecretKey(salt), salt]) {
    console.log(key instanceof CryptoKey, types.isCryptoKey(key), types.isKeyObject(key));
  }
})();
