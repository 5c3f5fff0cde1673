const fs = require('node:fs/promises');
const http = require('node:http');
const { forecast, importUsers } = require('./main.js');

const routes = {
  '/health': () => 'ok',
  '/page': () => fs.readFile(`${__dirname}/page.html`, 'utf8'),
  '/forecast': (weeks) => forecast(weeks),
  '/import': (count) => importUsers(Array.from({ length: count }, (_, i) => `user ${i}`)),
};

http
  .createServer(async (req, res) => {
    const [path, number] = req.url.split('?n=');
    res.end(`${await routes[path](Number(number))}`);
  })
  .listen(0);
