const crypto = require('node:crypto');
const fs = require('node:fs');

// Left over from another test:
crypto.pbkdf2('secret', 'salt', 300_000, 64, 'sha512', () => {});

let calledBack = false;
fs.stat(__filename, () => (calledBack = true));
setTimeout(() => console.log(calledBack ? 'pass' : 'FAIL'), 100);
