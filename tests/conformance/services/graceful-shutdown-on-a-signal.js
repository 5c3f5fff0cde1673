// On SIGTERM the server stops listening, but answers the request that it already has.
const http = require('node:http');

const server = http.createServer((request, response) => {
  process.kill(process.pid, 'SIGTERM');
  setImmediate(() => console.log('the signal waits for the next poll'));
  setTimeout(() => response.end('still answered'), 100);
});
process.on('SIGTERM', (signal) => {
  server.close();
  console.log(signal, 'listening:', server.listening);
});
server.listen(0, '127.0.0.1', () => {
  http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => {
    response.on('data', (body) => console.log(String(body)));
  });
});
