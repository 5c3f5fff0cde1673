const crypto = require('node:crypto');
const fs = require('node:fs');
const http = require('node:http');

const ROUNDS = <<rounds>>;

async function login(password, res) {
  const welcome = await fs.promises.readFile(`${__dirname}/welcome.txt`, 'utf8');
  const key = await derive(password);
  res.end(`${key.toString('hex')} ${welcome}`);
}

async function derive(password) {
  await null;
  return crypto.pbkdf2Sync(password, 'salt', ROUNDS, 16, 'sha512');
}

http
  .createServer((req, res) => {
    const [path, password] = req.url.split('?password=');
    if (path === '/login') login(password, res);
    else res.end('ok');
  })
  .listen(0);
