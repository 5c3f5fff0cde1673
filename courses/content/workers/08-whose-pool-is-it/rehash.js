const { pbkdf2 } = require('node:crypto');

pbkdf2('old', 'salt', <<old>>_000, 32, 'sha256', () => {});
pbkdf2('older', 'salt', <<older>>_000, 32, 'sha256', () => {});
