// On one thread, a chain of stats takes turns with a call, and so counts its trips.
// env: UV_THREADPOOL_SIZE=1
const crypto = require('node:crypto');
const fs = require('node:fs');
const fsp = require('node:fs/promises');
const zlib = require('node:zlib');

const big = Buffer.alloc(1200 * 1024, 'abc');
const packed = zlib.gzipSync(big.subarray(0, 64 * 1024));
const noise = crypto.pbkdf2Sync('noise', 'salt', 1, 40000, 'sha512');
fs.writeFileSync('empty', '');
const abortedSoon = (begin) => (done) => {
  const controller = new AbortController();
  begin({ signal: controller.signal }, done);
  controller.abort();
};
const calls = {
  'readFile, empty': (done) => fs.readFile('empty', done),
  'readFile, missing': (done) => fs.readFile('none', done),
  'readFile, folder': (done) => fs.readFile('.', done),
  'writeFile, big': (done) => fs.writeFile('big', big, done),
  'writeFile, empty': (done) => fs.writeFile('empty', '', done),
  'writeFile, flush': (done) => fs.writeFile('small', 'a', { flush: true }, done),
  'promises.writeFile, big': (done) => fsp.writeFile('big', big).then(() => done()),
  'promises.writeFile, empty': (done) => fsp.writeFile('empty', '').then(() => done()),
  'promises.readFile, big': (done) => fsp.readFile('big', 'utf8').then(() => done()),
  'readFile, aborted': abortedSoon((options, done) => fs.readFile('big', options, done)),
  'promises.readFile, aborted': abortedSoon((options, done) => fsp.readFile('big', options).catch(done)),
  'writeFile, aborted': abortedSoon((options, done) => fs.writeFile('small', 'b', options, done)),
  'promises.writeFile, aborted': abortedSoon((options, done) => fsp.writeFile('small', 'b', options).catch(done)),
  truncate: (done) => fs.truncate('big', 1, done),
  copyFile: (done) => fs.copyFile('big', 'copy', done),
  'mkdir, three levels': (done) => fs.mkdir('a/b/c', { recursive: true }, done),
  'mkdir, existing': (done) => fs.mkdir('a/b/c', { recursive: true }, done),
  'readdir, recursive': (done) => fs.readdir('a', { recursive: true }, done),
  'rm, file': (done) => fs.rm('copy', done),
  'rm, missing': (done) => fs.rm('copy', { force: true }, done),
  'rm, three levels': (done) => fs.rm('a', { recursive: true }, done),
  'gzip, small': (done) => zlib.gzip('a', done),
  'gzip, empty': (done) => zlib.gzip('', done),
  'gzip, noise': (done) => zlib.gzip(noise, done),
  'gunzip to 64 KiB': (done) => zlib.gunzip(packed, done),
  'gunzip, big chunks': (done) => zlib.gunzip(packed, { chunkSize: 1 << 20 }, done),
  'gunzip, too large': (done) => zlib.gunzip(packed, { maxOutputLength: 20000 }, done),
  'gunzip, cut short': (done) => zlib.gunzip(packed.subarray(0, 30), done),
  'gunzip, not gzip': (done) => zlib.gunzip('not gzip', done),
  'brotli, noise': (done) => zlib.brotliCompress(noise, done),
  hkdf: (done) => crypto.hkdf('sha256', 'a', 'b', 'c', 8, done),
  digest: (done) => crypto.subtle.digest('SHA-1', noise).then(() => done()),
};

function measure([[name, begin], ...rest]) {
  let trips = 1;
  let ended = false;
  begin((err) => {
    ended = true;
    console.log(name, trips, err?.code ?? 'ok');
  });
  (function count() {
    fs.stat('.', () => {
      trips++;
      if (!ended) count();
      else if (rest.length) measure(rest);
    });
  })();
}
measure(Object.entries(calls));
