// What fs throws for a bad argument, and for a system call that fails.
const fs = require('node:fs');

fs.mkdirSync('dir/inner', { recursive: true });
fs.writeFileSync('file', 'text');
const fd = fs.openSync('file');
const attempts = [
  () => fs.readFileSync('dir'),
  () => fs.readFileSync('file/'),
  () => fs.readFileSync(''),
  () => fs.readFileSync('x'.repeat(256)),
  () => fs.writeFileSync('dir', ''),
  () => fs.writeFileSync('none/file', ''),
  () => fs.writeFileSync('file', '', { flag: 'wx' }),
  () => fs.writeFileSync('none', '', { flag: 'r+' }),
  () => fs.readdirSync('file'),
  () => fs.rmdirSync('dir'),
  () => fs.rmdirSync('file'),
  () => fs.unlinkSync('dir'),
  () => fs.rmSync('dir'),
  () => fs.rmSync('none'),
  () => fs.mkdirSync('file/a/b', { recursive: true }),
  () => fs.mkdirSync('file', { recursive: true }),
  () => fs.mkdirSync('a/b'),
  () => fs.renameSync('none', 'other'),
  () => fs.renameSync('file', 'dir'),
  () => fs.renameSync('dir', 'file'),
  () => fs.renameSync('dir', 'dir/inner/self'),
  () => fs.renameSync('dir/inner', 'dir'),
  () => fs.copyFileSync('file', 'file', fs.constants.COPYFILE_EXCL),
  () => fs.copyFileSync('dir', 'other'),
  () => fs.accessSync('file', fs.constants.X_OK),
  () => fs.mkdtempSync('none/a'),
  () => fs.writeSync(fd, 'text'),
  () => fs.ftruncateSync(fd),
  () => fs.closeSync(999),
  () => fs.readFileSync(),
  () => fs.readFileSync('a\0b'),
  () => fs.readFileSync('file', 'utf9'),
  () => fs.readFileSync('file', 5),
  () => fs.readFileSync('file', 'buffer'),
  () => fs.readFile('file'),
  () => fs.readFile('file', 'utf8'),
  () => fs.readFile('file', { signal: 1 }, () => {}),
  () => fs.writeFile('file', 'text'),
  () => fs.writeFile('file', { a: 1 }, () => {}),
  () => fs.writeFile('file', 42, () => {}),
  () => fs.writeFile('file', undefined, () => {}),
  () => fs.stat(undefined, () => {}),
  () => fs.unlink('file'),
  () => fs.openSync('file', 'q'),
  () => fs.openSync('file', 'r', 'rw'),
  () => fs.accessSync('file', 9),
  () => fs.closeSync('1'),
  () => fs.readSync(fd, 'text'),
  () => fs.readSync(fd, Buffer.alloc(2), 0, 3, 0),
  () => fs.readSync(fd, Buffer.alloc(2), -1, 1, 0),
  () => fs.readSync(fd, Buffer.alloc(2), 0, 1, 'start'),
  () => fs.mkdirSync('new', { recursive: 1 }),
  () => fs.renameSync('file'),
];
for (const attempt of attempts) {
  try {
    console.log('no error', attempt());
  } catch (err) {
    console.log(err.name, err.errno, Object.keys(err).sort().join(), err.message.replace(/x{9,}/, '...'));
  }
}
fs.readFile('none', (...results) => console.log(results));
