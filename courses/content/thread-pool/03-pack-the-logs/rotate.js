const logs = process.env.LINES.split(',').map((lines) => 'GET /health 200\n'.repeat(lines));

require('./main.js')
  .packAll([...logs])
  .then((archives) => {
    for (const archive of archives) {
      // A gzip file begins with two fixed bytes, and ends with the length of what it holds.
      const isGzip = archive.readUInt16BE(0) === 0x1f8b;
      console.log(isGzip ? `packed ${archive.readUInt32LE(archive.length - 4)} bytes` : 'not gzip');
    }
  });
