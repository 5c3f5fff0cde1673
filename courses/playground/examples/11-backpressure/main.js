const disk = require('./disk.js');

for (let row = 0; row < 40; row++) {
  disk.write(Buffer.alloc(25_000));
}
disk.end(() => console.log('saved'));
