// A file goes through gzip and back. The unpacked chunks are as large as zlib's output buffer allows.
import { createReadStream, createWriteStream, readFileSync, writeFileSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip, Gzip } from 'node:zlib';

const text = 'the same line again\n'.repeat(5000);
writeFileSync('plain.txt', text);

const gzip = createGzip();
for (const event of ['finish', 'end', 'close']) gzip.on(event, () => console.log('gzip', event));
await pipeline(createReadStream('plain.txt'), gzip, createWriteStream('plain.gz'));
console.log(gzip instanceof Gzip, gzip.bytesWritten);

const gunzip = createGunzip().on('data', (chunk) => console.log('unpacked', chunk.length));
await pipeline(createReadStream('plain.gz'), gunzip, createWriteStream('again.txt'));
console.log(readFileSync('again.txt', 'utf8') === text);
