const crypto = require('node:crypto');
const fs = require('node:fs');

// The first test starts a hash of about 90 ms, and ends without waiting for it.
crypto.pbkdf2('secret', 'salt', 310_000, 64, 'sha512', () => console.log('hashed'));

// The second checks that after I/O, an immediate runs before a timeout.
fs.stat(__filename, () => {
  console.log('stat');
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
});
setTimeout(() => console.log('assert'), 100); // "100 ms is plenty"
