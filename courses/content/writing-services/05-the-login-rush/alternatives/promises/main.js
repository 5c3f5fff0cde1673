const crypto = require('node:crypto');
const fs = require('node:fs');
const http = require('node:http');
const pbkdf2 = require('node:util').promisify(crypto.pbkdf2);

const ROUNDS = <<rounds>>;

async function login(password, res) {
  const key = await pbkdf2(password, 'salt', ROUNDS, 16, 'sha512');
  const welcome = await fs.promises.readFile(`${__dirname}/welcome.txt`, 'utf8');
  res.end(`${key.toString('hex')} ${welcome}`);
}

http
  .createServer((req, res) => {
    const [path, password] = req.url.split('?password=');
    if (path === '/login') login(password, res);
    else res.end('ok');
  })
  .listen(0);
