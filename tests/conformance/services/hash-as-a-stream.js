// A hash can end a pipeline, or be read from, and its digest can be piped to stdout.
const { createHash, createHmac } = require('node:crypto');
const fs = require('node:fs');

const small = createHash('sha1').on('data', (digest) => console.log('data', digest.toString('hex')));
small.write('a');
small.end('b');

fs.writeFileSync('data.bin', Buffer.alloc(150_000, 'xyz'));
const whole = createHash('md5');
require('node:stream').pipeline(fs.createReadStream('data.bin'), whole, (error) => {
  console.log(error, whole.digest('hex'));
  fs.createReadStream('data.bin').pipe(createHmac('sha256', 'key')).setEncoding('hex').pipe(process.stdout);
});
