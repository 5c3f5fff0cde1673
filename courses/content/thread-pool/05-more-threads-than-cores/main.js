const { pbkdf2 } = require('node:crypto');

let signedIn = 0;

for (let user = 0; user < 6; user++) {
  pbkdf2('password', `user ${user}`, <<load.rounds>>, 32, 'sha256', () => {
    if (++signedIn === 6) console.log('everyone is in');
  });
}
