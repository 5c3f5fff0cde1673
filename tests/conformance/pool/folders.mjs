// Making, listing, moving and removing folders.
import fs from 'node:fs';
import fsp from 'node:fs/promises';
import { basename } from 'node:path';

console.log(await fsp.mkdir('top/b/deep', { recursive: true }), await fsp.mkdir('top/b', { recursive: true }));
console.log(fs.mkdirSync('top/a/inner/', { recursive: true }), fs.mkdirSync('top/c'));
for (const name of ['top/Z.txt', 'top/a/1.txt', 'top/a/inner/2.txt', 'top/b/3.txt', 'top/b/deep/é.txt']) {
  fs.writeFileSync(name, name);
}
console.log(fs.readdirSync('top'), fs.readdirSync('top/a/../b/.', 'buffer'));
console.log(fs.readdirSync('top', { recursive: true }).join(' '));
console.log((await fsp.readdir('top', { recursive: true })).join(' '));
const entries = await fsp.readdir('top/b', { withFileTypes: true, recursive: true });
console.log(entries.map((entry) => [entry.parentPath, entry.name, entry.isFile(), entry.isDirectory()].join()));
console.log(entries[0]);

await fsp.rename('top/a', 'top/c');
await fsp.copyFile('top/c/1.txt', 'top/copy.txt');
await fsp.truncate('top/copy.txt', 5);
const stats = await fsp.stat('top/copy.txt');
console.log(fs.readFileSync('top/copy.txt', 'utf8'), stats.size, stats instanceof fs.Stats, stats.mtime instanceof Date);
console.log(Object.keys(fs.statSync('top')).join(), fs.statSync('top/Z.txt', { bigint: true }).size);
console.log(fs.statSync('top/a', { throwIfNoEntry: false }), basename(fs.realpathSync('top/c/inner/..')));

const temporary = await fsp.mkdtemp('job-');
console.log(/^job-\w{6}$/.test(temporary), (fs.statSync(temporary).mode & 0o777).toString(8));
fs.writeFileSync(`${temporary}/made.cjs`, 'module.exports = "written, then loaded";');
console.log((await import(`./${temporary}/made.cjs`)).default);
console.log(fs.readFileSync(new URL(import.meta.url), 'utf8').split('\n')[1]);

await fsp.rm('top', { recursive: true });
await fsp.rm('top', { force: true });
console.log(fs.existsSync('top'));
