// Puts values of every kind in each position of the pool's APIs.
const crypto = require('crypto');
const zlib = require('zlib');

const odd = [
  undefined, null, NaN, -1, 0.5, 2 ** 53, 3n, '', '\ud800', 'sha1', Symbol(), {}, [], Buffer.alloc(2), () => {},
];
const calls = [
  ['fs', 'writeFile', 'a', 'b', {}], ['fs', 'read', 0, Buffer.alloc(2), 0, 1, 0], ['fs', 'write', 9, 'a', 0],
  ['fs', 'open', 'a', 'w', 0o600], ['fs', 'mkdir', 'd', {}], ['fs', 'truncate', 'a', 1], ['fs', 'mkdtemp', 'a'],
  ['fs', 'copyFile', 'a', 'b', 0], ['fs', 'realpath', 'a'], ['fs', 'rm', 'a', {}], ['fs', 'readFile', 'a', {}],
  ['crypto', 'pbkdf2', 'a', 'b', 1, 1, 'md5'], ['crypto', 'hkdf', 'md5', 'a', 'b', 'c', 1],
  ['crypto', 'randomFill', Buffer.alloc(4), 0, 1], ['crypto', 'generateKeyPair', 'ed25519', {}],
  ['zlib', 'inflateRaw', 'a', {}], ['zlib', 'deflate', 'a', {}], ['dns', 'lookup', 'a', 4], ['dns', 'resolve4', 'a'],
];
const attempt = (action) => { try { action(); } catch {} };
for (const value of odd) {
  for (const [module, name, ...values] of calls) {
    values.forEach((_, i) => attempt(() => require(module)[name](...values.with(i, value), (e, result) => result)));
  }
  for (const key of ['N', 'r', 'p', 'maxmem']) attempt(() => crypto.scryptSync('', '', 1, { N: 2, [key]: value })[0]);
  for (const key of ['level', 'windowBits', 'chunkSize', 'dictionary', 'maxOutputLength']) {
    for (const name of ['gzipSync', 'deflateSync', 'unzipSync', 'inflateRawSync']) {
      attempt(() => zlib[name]('a', { [key]: value }));
    }
  }
  for (const key of [0, 1, 2]) attempt(() => zlib.brotliCompressSync('a', { params: { [key]: value } }));
}
process.on('exit', () => console.log('survived'));
