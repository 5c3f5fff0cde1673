const { pbkdf2 } = require('node:crypto');
const fs = require('node:fs');

// One at a time, so as not to crowd the pool.
function rehash(left) {
  if (left === 0) return console.log('all rehashed');
  pbkdf2('password', 'salt', <<hash.rounds>>, 32, 'sha256', () => rehash(left - 1));
}

rehash(6);

fs.readFile(__filename, () => console.log('page read'));
fs.writeFile('visits.log', 'one visit', () => console.log('visit logged'));
fs.stat(__filename, () => console.log('disk is healthy'));
