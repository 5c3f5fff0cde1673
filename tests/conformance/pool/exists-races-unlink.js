// A sync check made just after an async unlink may or may not still find the file.
// race: the pool thread may remove the file before or after the main thread looks
const fs = require('node:fs');

fs.writeFileSync('lock', '');
fs.unlink('lock', () => console.log('afterwards', fs.existsSync('lock')));
const found = fs.existsSync('lock');
console.log('at once', found);
