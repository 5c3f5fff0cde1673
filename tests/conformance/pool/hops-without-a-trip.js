// A promise form that ends without a trip settles after a fixed number of promise jobs.
const crypto = require('node:crypto');
const dns = require('node:dns/promises');
const fsp = require('node:fs/promises');
const { promisify } = require('node:util');

const signal = AbortSignal.abort();
const cases = (file, closed) => ({
  'stat, bad path': () => fsp.stat(1.5),
  'open, bad flags': () => fsp.open('a', 'q'),
  'readFile, bad path': () => fsp.readFile(),
  'readFile, bad encoding': () => fsp.readFile('a', 'utf9'),
  'readFile, aborted': () => fsp.readFile('a', { signal }),
  'writeFile, bad path': () => fsp.writeFile(null, ''),
  'writeFile, bad data': () => fsp.writeFile('a', 1),
  'appendFile, bad path': () => fsp.appendFile(null, ''),
  'appendFile, aborted': () => fsp.appendFile('a', '', { signal }),
  'truncate, bad path': () => fsp.truncate(),
  'empty read': () => file.read(Buffer.alloc(4), 0, 0),
  'empty write': () => file.write(Buffer.alloc(0)),
  'bad write': () => file.write(1),
  'closed handle': () => closed.stat(),
  'second close': () => closed.close(),
  'IP literal': () => dns.lookup('10.0.0.1'),
  'unknown digest': () => crypto.subtle.digest('MD5', new Uint8Array(1)),
  'bad pbkdf2': () => promisify(crypto.pbkdf2)('a', 'b', 0, 1, 'sha1'),
  'no random bytes': () => promisify(crypto.randomBytes)(0),
});

(async () => {
  const [file, closed] = [await fsp.open('a', 'w+'), await fsp.open('a')];
  await closed.close();
  for (const [name, begin] of Object.entries(cases(file, closed))) {
    let ended;
    begin().then(() => (ended = 'fulfilled'), (err) => (ended = err.code));
    let hops = 0;
    for (; !ended && hops < 20; hops++) await null;
    console.log(name, hops, ended);
  }
  await file.close();
})();
