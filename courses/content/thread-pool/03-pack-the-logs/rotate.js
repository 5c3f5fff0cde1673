const sizes = process.env.LINES.split(',');
const logs = sizes.map((lines) => 'GET /health 200\n'.repeat(lines));

require('./main.js')
  .packAll([...logs])
  .then((archives) => {
    for (const archive of archives) {
      // A gzip file begins with two fixed bytes, and ends with the unpacked length.
      // Its ninth byte is 2 for the highest level.
      const isGzip = archive.readUInt16BE(0) === 0x1f8b;
      const length = archive.readUInt32LE(archive.length - 4);
      const level = archive[8] === 2 ? 'level 9' : 'another level';
      console.log(isGzip ? `packed ${length} bytes at ${level}` : 'not gzip');
    }
  });
