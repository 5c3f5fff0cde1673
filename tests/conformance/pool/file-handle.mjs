// A FileHandle waits for its running calls before it closes, and refuses new ones afterwards.
import { open, readFile, writeFile } from 'node:fs/promises';

const file = await open('notes.txt', 'w+');
console.log(await file.write('first line\n'), await file.write(Buffer.from('second')));
await file.appendFile('\nthird');
const { bytesRead, buffer } = await file.read(Buffer.alloc(5), 0, 5, 6);
console.log(bytesRead, JSON.stringify(`${buffer}`), (await file.stat()).size);
console.log((await file.read({ position: 0 })).buffer.length, await file.readFile('utf8') === '');
await file.truncate(5);
await file.sync();

file.on('close', () => console.log('close event'));
const reading = file.stat().then(({ size }) => console.log('stat', size));
const closing = file.close().then(() => console.log('closed', file.fd));
console.log('closing, still open:', file.fd > 2);
await Promise.all([reading, closing]);
await file.read().catch((err) => console.log(err.code, err.syscall, err.message));
await file.close();

async function* lines() {
  yield 'a\n';
  yield Buffer.from('b\n');
}
await writeFile('lines.txt', lines());
await writeFile('lines.txt', ['c', 'd'], { flag: 'a' });
const other = await open('lines.txt');
console.log(JSON.stringify(await readFile(other, { encoding: 'utf8' })));
await other.write('x').catch((err) => console.log(err.message));
await other.close();
