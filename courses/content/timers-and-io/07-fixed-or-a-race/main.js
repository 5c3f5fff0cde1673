const fs = require('node:fs');

fs.readFile(__filename, () => {
  console.log('config read');
  setTimeout(() => console.log('first heartbeat'), 0);
  setImmediate(() => console.log('config applied'));
});

fs.stat(__filename, () => console.log('size known'));

setImmediate(() => console.log('banner'));
