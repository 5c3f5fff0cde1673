const crypto = require('node:crypto');
const fs = require('node:fs');
const http = require('node:http');

const ROUNDS = 1000;
const welcome = fs.readFileSync(`${__dirname}/welcome.txt`, 'utf8');

function login(password, res) {
  crypto.pbkdf2(password, 'salt', ROUNDS, 16, 'sha512', (error, key) => {
    if (error) res.writeHead(500).end();
    else res.end(`${key.toString('hex')} ${welcome}`);
  });
}

http
  .createServer((req, res) => {
    const [path, password] = req.url.split('?password=');
    if (path === '/login') login(password, res);
    else res.end('ok');
  })
  .listen(0);
