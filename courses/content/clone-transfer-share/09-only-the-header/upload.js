const { identify } = require('./main.js');

const file = Buffer.alloc(500_000);
for (let i = 0; i < 100; i++) file[i] = (i * 37) % 251;

identify(file).then((kind) => {
  console.log(`header: ${kind}`);
  console.log(`file: ${file.length} bytes`);
});
