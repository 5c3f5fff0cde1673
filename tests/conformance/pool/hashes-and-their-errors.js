// Digests, HMACs and derived keys are the real ones, and bad arguments throw Node's errors.
const crypto = require('node:crypto');

for (const name of ['md5', 'SHA1', 'sha224', 'SHA-256', 'RSA-SHA384', 'sha512', 'sha512-256', 'sha3-256', 'blake2b512']) {
  const derived = crypto.pbkdf2Sync('pw', 'salt', 3, 70, name).toString('base64url').slice(-12);
  console.log(name, crypto.hash(name, 'é').slice(0, 12), crypto.createHmac(name, 'k').update('m').digest('hex').slice(0, 12), derived);
}
const running = crypto.createHash('sha256').update('ab').update('x'.repeat(9000)).update('6364', 'hex');
const fork = running.copy().update(new Uint16Array([1, 2]));
console.log(running.digest('base64'), fork.digest());
const mac = crypto.createHmac('sha1', crypto.createSecretKey('key')).update('text');
console.log(mac.digest('latin1').length, JSON.stringify(mac.digest('hex')), crypto.hash('md5', '', 'buffer'));
console.log(Buffer.from(crypto.hkdfSync('sha256', 'key', '', 'info', 40)).toString('hex'));
console.log(crypto.scryptSync('pw', '', 8, { cost: 16, blockSize: 2, parallelization: 3 }), crypto.scryptSync('a', 'b', 0));
console.log(crypto.timingSafeEqual(Buffer.from('ab'), new Uint8Array([97, 98])));

const attempts = [
  () => running.digest(),
  () => running.update('more'),
  () => crypto.createHash('sha257'),
  () => crypto.createHash(),
  () => crypto.createHash('md5').update(5),
  () => crypto.createHmac('none', 'key'),
  () => crypto.createHmac('md5'),
  () => crypto.pbkdf2('pw', 'salt', 1, 8, () => {}),
  () => crypto.pbkdf2('pw', 'salt', 1, 8, 'sha1'),
  () => crypto.pbkdf2Sync('pw', 'salt', 0, 8, 'sha1'),
  () => crypto.pbkdf2Sync('pw', 'salt', 1.5, 8, 'sha1'),
  () => crypto.pbkdf2Sync('pw', 'salt', 1, 0, 'sha1'),
  () => crypto.pbkdf2Sync(123, 'salt', 1, 8, 'sha1'),
  () => crypto.scryptSync('pw', 'salt', 8, { N: 1000 }),
  () => crypto.scryptSync('pw', 'salt', 8, { N: 65536 }),
  () => crypto.scryptSync('pw', 'salt', 8, { N: 2, cost: 2 }),
  () => crypto.scrypt('pw', 'salt', 8),
  () => crypto.timingSafeEqual('a', 'a'),
  () => crypto.timingSafeEqual(Buffer.alloc(1), Buffer.alloc(2)),
  () => crypto.randomBytes(-1),
  () => crypto.randomBytes('8'),
  () => crypto.randomInt(5, 5),
  () => crypto.randomFillSync(Buffer.alloc(4), 2, 3),
  () => crypto.getRandomValues(new Float32Array(1)),
  () => crypto.generateKeyPairSync('rsa'),
  () => crypto.generateKeyPairSync('ec', { namedCurve: 'none' }),
  () => crypto.generateKeyPairSync('none'),
];
for (const attempt of attempts) {
  try {
    console.log('no error', attempt());
  } catch (err) {
    console.log(err.name, err.code, err.message);
  }
}
globalThis.crypto.subtle.digest({ name: 'sha-1' }, Buffer.from('abc')).then((digest) => console.log(digest));
