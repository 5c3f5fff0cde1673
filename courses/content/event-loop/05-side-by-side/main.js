const { pbkdf2 } = require('node:crypto');

function signUp(user) {
  pbkdf2('secret', user, 50_000, 32, 'sha256', () => {
    console.log(`${user}: save the hash`);
    console.log(`${user}: send a welcome`);
  });
}

signUp('ana');
signUp('ben');
console.log('both are hashing');
