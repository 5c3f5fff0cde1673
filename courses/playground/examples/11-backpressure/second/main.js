const { once } = require('node:events');
const disk = require('./disk.js');

async function save() {
  for (let row = 0; row < 40; row++) {
    if (!disk.write(Buffer.alloc(25_000))) await once(disk, 'drain');
  }
  disk.end(() => console.log('saved'));
}
save();
