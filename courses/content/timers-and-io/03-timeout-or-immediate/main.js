const fs = require('node:fs');

let waiting = 2;

function arrive(name) {
  console.log(name);
  waiting -= 1;
  if (waiting === 0) fs.readFile(__filename, afterRead);
}

function afterRead() {
  setTimeout(() => console.log('second timeout'), 0);
  setImmediate(() => console.log('second immediate'));
  console.log('file read');
}

setTimeout(arrive, 0, 'first timeout');
setImmediate(arrive, 'first immediate');
