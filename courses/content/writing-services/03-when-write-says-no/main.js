const { Writable } = require('node:stream');

const socket = new Writable({
  highWaterMark: <<s.mark>>,
  write: (chunk, encoding, done) => setImmediate(done),
});
socket.on('drain', () => console.log('drain', socket.writableLength));

for (let row = 0; row < 4; row++) {
  const answer = socket.write(Buffer.alloc(<<s.size>>));
  console.log(answer, socket.writableLength);
}
