const { pbkdf2 } = require('node:crypto');

const started = [];
let running = 0;
let most = 0;
let adaHasEnded = false;
let besideAda = 0;

exports.hash = (user, rounds) =>
  new Promise((resolve) => {
    started.push(user);
    if (!adaHasEnded) besideAda += 1;
    most = Math.max(most, ++running);
    // ada is an administrator, whose hash is far stronger.
    pbkdf2('password', user, user === 'ada' ? 15 * rounds : rounds, 32, 'sha256', () => {
      running -= 1;
      adaHasEnded ||= user === 'ada';
      resolve(`key of ${user}`);
    });
  });

exports.figures = () => ({ started: started.join(', '), most, besideAda });
