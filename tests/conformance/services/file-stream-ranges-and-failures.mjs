// A range of a file, a missing file, and a stream that is destroyed in the middle of a write.
import fs from 'node:fs';

const closed = (stream) => new Promise((resolve) => stream.on('close', resolve));
fs.writeFileSync('digits.txt', '0123456789€€€');

const range = fs.createReadStream('digits.txt', { start: 2, end: 15, highWaterMark: 4, encoding: 'utf8' });
console.log(range.pending, range instanceof fs.ReadStream);
await closed(range.on('data', (text) => console.log(text, range.bytesRead)));

await closed(fs.createReadStream('missing.txt').on('error', (error) => console.log(error.message)));

const patch = fs.createWriteStream('digits.txt', { flags: 'r+', start: 3 });
patch.write('X');
await closed(patch.end('Y'));
console.log(fs.readFileSync('digits.txt', 'utf8'), patch.bytesWritten);

const doomed = fs.createWriteStream('doomed.txt').on('error', (error) => console.log('error', error.code));
doomed.on('ready', () => {
  for (const text of ['under way', 'waiting']) doomed.write(text, (error) => console.log(text, error.code));
  doomed.destroy();
});
await closed(doomed);
console.log(doomed.fd, fs.readFileSync('doomed.txt', 'utf8'));
