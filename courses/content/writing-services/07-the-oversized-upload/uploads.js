const { Readable } = require('node:stream');
const { readJson } = require('./main.js');

const LIMIT = <<limit>>;
const HUGE = 1_000_000;

async function upload(name, size, { letter = 'x', declared = true } = {}) {
  const note = letter.repeat(Math.floor((size - 11) / Buffer.byteLength(letter)));
  const body = Buffer.alloc(size, ' ');
  body.write(`{"note":"${note}"}`);
  let sent = 0;
  const req = new Readable({
    read() {
      const chunk = body.subarray(sent, (sent += sent < LIMIT ? 16_384 : 100_000));
      setImmediate(() => this.push(chunk.length ? chunk : null));
    },
  });
  req.headers = declared ? { 'content-length': `${size}` } : {};
  try {
    const value = await readJson(req);
    console.log(`${name}: ${value?.note === note ? 'parsed' : 'parsed wrongly'}`);
  } catch (error) {
    const late = size === HUGE && sent >= size ? ', after reading it all' : '';
    console.log(`${name}: refused with ${error?.status ?? error}${late}`);
  }
}

(async () => {
  await upload('small', 40);
  await upload('huge, with no content-length', HUGE, { declared: false });
  await upload('exactly the limit', LIMIT, { letter: 'é' });
  await upload('one byte too many', LIMIT + 1, { letter: 'é', declared: false });
})();
