const crypto = require('node:crypto');
const fs = require('node:fs');

for (let login = 0; login < <<burst.logins>>; login++) {
  crypto.pbkdf2('secret', `salt ${login}`, 150_000, 64, 'sha512', () => {});
}
fs.stat(__filename, () => console.log('page found'));
