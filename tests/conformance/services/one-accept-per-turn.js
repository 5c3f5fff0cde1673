// Four requests are made together, but the server accepts one connection in each turn, so they overlap in steps.
const http = require('node:http');

let turn = 0;
(function count() {
  turn++;
  setImmediate(count).unref();
})();

const server = http.createServer((request, response) => {
  console.log(turn, 'request', request.url);
  response.end(request.url);
});
server.on('connection', () => console.log(turn, 'connection'));
server.listen(0, '127.0.0.1', () => {
  let left = 4;
  for (const path of ['/a', '/b', '/c', '/d']) {
    http.get({ host: '127.0.0.1', port: server.address().port, path }, (response) => {
      response.on('data', (body) => console.log(turn, 'response', String(body)));
      response.on('end', () => --left || server.close());
    });
  }
});
