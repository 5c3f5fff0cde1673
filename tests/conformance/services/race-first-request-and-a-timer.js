// The first request of a process takes several milliseconds, most of them in loading Node's own code.
// race: the response may come before or after a short timer
const http = require('node:http');

const server = http.createServer((request, response) => response.end());
server.listen(0, '127.0.0.1', () => {
  setTimeout(() => console.log('timer'), 6);
  http.get({ host: '127.0.0.1', port: server.address().port }, (response) => {
    console.log('response');
    response.resume().on('end', () => server.close());
  });
});
