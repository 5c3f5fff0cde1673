const { pbkdf2 } = require('node:crypto');

const started = [];
let running = 0;
let most = 0;

exports.hash = (user, rounds) =>
  new Promise((resolve) => {
    started.push(user);
    most = Math.max(most, ++running);
    pbkdf2('password', user, rounds, 32, 'sha256', () => {
      running -= 1;
      resolve(`key of ${user}`);
    });
  });

exports.figures = () => ({ started: started.join(', '), most });
