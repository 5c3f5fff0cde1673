// The global agent reuses a connection, but not from the last response's end listener. maxSockets makes requests queue.
import http from 'node:http';
import { once } from 'node:events';

const server = http.createServer((request, response) => {
  console.log('serving', request.url);
  response.end();
});
server.on('connection', () => console.log('a new connection'));
await once(server.listen(0, '127.0.0.1'), 'listening');

const get = (path, agent, onEnd) => new Promise((resolve) => {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, path, agent }, (response) => {
    response.resume().on('end', () => {
      console.log(path, 'reused:', request.reusedSocket);
      resolve(onEnd?.());
    });
  });
});

await get('/first');
await get('/second', undefined, () => get('/from-the-listener'));
const narrow = new http.Agent({ maxSockets: 1 });
await Promise.all(['/x', '/y', '/z'].map((path) => get(path, narrow)));
server.close();
