// A question takes the next line. \r\n is one line end even across chunks, and a FileHandle can give lines too.
import { once } from 'node:events';
import { open, writeFile } from 'node:fs/promises';
import { createInterface } from 'node:readline/promises';
import { PassThrough } from 'node:stream';

const input = new PassThrough();
const lines = createInterface({ input, output: process.stdout });
lines.on('line', (line) => console.log('line', JSON.stringify(line)));
setImmediate(() => input.write('Ada\nspare\r'));
console.log(await lines.question('Name? '));
setImmediate(() => input.end('\nlast'));
await once(lines, 'close');
await lines.question('Again? ').catch((error) => console.log(error.code));

await writeFile('list.txt', 'a\n\nb');
for await (const line of (await open('list.txt')).readLines()) console.log(JSON.stringify(line));
