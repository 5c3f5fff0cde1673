// Each format round-trips, and damaged data fails with zlib's own code.
const zlib = require('node:zlib');
const { promisify } = require('node:util');

const text = JSON.stringify(Array.from({ length: 300 }, (_, id) => ({ id, name: `user ${id % 17}` })));
const pairs = [['gzip', 'gunzip'], ['gzip', 'unzip'], ['deflate', 'inflate'], ['deflate', 'unzip'], ['deflateRaw', 'inflateRaw']];
const gzipped = zlib.gzipSync(text);
const damaged = Buffer.from(gzipped).fill(0, gzipped.length - 8, gzipped.length - 4);
const dictionary = Buffer.from('"name":"user ');
const attempts = [
  () => zlib.gzipSync('').toString('hex'),
  () => zlib.deflateSync(new Uint16Array([1, 2]), { level: zlib.constants.Z_NO_COMPRESSION }),
  () => `${zlib.gunzipSync(Buffer.concat([zlib.gzipSync('one '), zlib.gzipSync('two'), Buffer.alloc(3)]))}`,
  () => zlib.gunzipSync(Buffer.concat([gzipped, Buffer.from('junk')])).length,
  () => zlib.inflateSync(Buffer.concat([zlib.deflateSync(text), Buffer.from('junk')])).length,
  () => zlib.gunzipSync(gzipped.subarray(0, -4), { finishFlush: zlib.constants.Z_SYNC_FLUSH }).length,
  () => zlib.inflateSync(zlib.deflateSync(text, { dictionary }), { dictionary }).length,
  () => zlib.inflateSync(zlib.deflateSync(text, { dictionary })),
  () => zlib.gunzipSync(damaged),
  () => zlib.gunzipSync(gzipped.subarray(0, 40)),
  () => zlib.gunzipSync(''),
  () => zlib.inflateSync(gzipped),
  () => zlib.gunzipSync(gzipped, { maxOutputLength: 100 }),
  () => zlib.gunzipSync(gzipped, { maxOutputLength: text.length }).length,
  () => zlib.brotliDecompressSync(zlib.brotliCompressSync(text).subarray(0, 40)),
  () => zlib.gzipSync(text, { level: 10 }),
  () => zlib.gzipSync({ text }),
  () => zlib.gzip(5, () => {}),
  () => zlib.gzip(text),
];
for (const attempt of attempts) {
  try {
    console.log(attempt());
  } catch (err) {
    console.log(err.name, err.code, err.errno, err.message);
  }
}

(async () => {
  for (const [pack, unpack] of [...pairs, ['brotliCompress', 'brotliDecompress']]) {
    const packed = await promisify(zlib[pack])(text);
    console.log(pack, unpack, packed.length < text.length / 5, `${await promisify(zlib[unpack])(packed)}` === text);
  }
  const params = { [zlib.constants.BROTLI_PARAM_QUALITY]: 1 };
  console.log(zlib.brotliCompressSync(text, { params }).length > zlib.brotliCompressSync(text).length);
})();
