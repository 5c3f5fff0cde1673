const { pbkdf2 } = require('node:crypto');

function hash(user, iterations) {
  pbkdf2('password', user, iterations, 32, 'sha256', () => console.log(user));
}

hash('root', <<strong>>);
hash('guest', <<weak>>);
hash('kiosk', <<weak>>);
hash('admin', <<strong>>);
hash('demo', <<weak>>);
hash('test', <<weak>>);
