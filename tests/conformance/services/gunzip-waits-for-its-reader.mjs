// A small input can unpack to a lot. zlib stops making trips while nobody reads, and reports bad data as an error.
import { once } from 'node:events';
import { buffer, text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import zlib from 'node:zlib';

const bomb = zlib.createGunzip().end(zlib.gzipSync(Buffer.alloc(500_000)));
await sleep(200);
console.log('waiting', bomb.readableLength, 'of', (await buffer(bomb)).length);

const joined = Buffer.concat([zlib.gzipSync('one '), zlib.gzipSync('two')]);
console.log(await text(zlib.createUnzip().end(joined)));
console.log(await text(zlib.createBrotliCompress().end('brotli').pipe(zlib.createBrotliDecompress())));

for (const data of ['not gzip at all', joined.subarray(0, 15)]) {
  const [error] = await once(zlib.createGunzip().end(data).resume(), 'error');
  console.log(error.code, error.message);
}
