// A descriptor has a position of its own, which reads and writes move unless they name another.
const fs = require('node:fs');
const { promisify } = require('node:util');

const fd = fs.openSync('data.bin', 'w+');
console.log(fs.writeSync(fd, 'hello world'), fs.writeSync(fd, 'J', 6), fs.writeSync(fd, Buffer.from('-!?-'), 1, 2));
fs.writeSync(fd, Buffer.from([7]), { position: 15 });
const buffer = Buffer.alloc(8, '.');
console.log(fs.readSync(fd, buffer, 2, 5, 6), `${buffer}`, fs.fstatSync(fd).size);
console.log(fs.readSync(fd, buffer), buffer, fs.readSync(fd, buffer));

fs.ftruncate(fd, 5, (...results) => {
  console.log('ftruncate', results);
  fs.read(fd, { buffer: Buffer.alloc(6), position: 0 }, async (err, count, bytes) => {
    console.log('read', err, count, bytes);
    console.log(await promisify(fs.write)(fd, '6869', 0, 'hex'));
    console.log(await promisify(fs.read)(fd, Buffer.alloc(3), 0, 3, 0));
    fs.read(fd, buffer, 0, 0, 0, (err, count) => console.log('an empty read is a tick', count));
    setImmediate(() => {
      fs.unlinkSync('data.bin');
      console.log('still open', fs.fstatSync(fd).size, fs.existsSync('data.bin'));
      fs.close(fd, () => fs.fstat(fd, (err) => console.log(err.code, err.message)));
    });
  });
});

const log = fs.openSync('log.txt', 'a');
fs.writeSync(log, 'one ');
fs.writeSync(log, 'two', 0);
fs.appendFileSync(log, ' three');
console.log(fs.readFileSync('log.txt', 'latin1'));
fs.writeSync(1, 'straight to stdout\n');
console.log('stdin', JSON.stringify(fs.readFileSync(0, 'utf8')));
