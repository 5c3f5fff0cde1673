const crypto = require('node:crypto');
const fs = require('node:fs');
const http = require('node:http');

const ROUNDS = <<rounds>>;

function login(password, res) {
  const key = crypto.pbkdf2Sync(password, 'salt', ROUNDS, 16, 'sha512');
  const welcome = fs.readFileSync(`${__dirname}/welcome.txt`, 'utf8');
  res.end(`${key.toString('hex')} ${welcome}`);
}

http
  .createServer((req, res) => {
    const [path, password] = req.url.split('?password=');
    if (path === '/login') login(password, res);
    else res.end('ok');
  })
  .listen(0);
