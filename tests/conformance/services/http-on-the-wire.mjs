// The bytes that a server sends for pipelined requests, for HTTP/1.0, and for what is not HTTP.
import http from 'node:http';
import net from 'node:net';
import { once } from 'node:events';

const routes = {
  '/whole': (response) => response.end('é'),
  '/pieces': (response) => response.write('one', () => response.end('two')),
  '/empty': (response) => response.writeHead(204, { 'X-Twice': ['1', '2'] }).end(),
  '/last': (response) => response.setHeader('Connection', 'close').end('bye'),
};
const server = http.createServer((request, response) => {
  response.sendDate = false;
  routes[request.url](response);
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const lines = ['GET /whole', 'HEAD /whole', 'GET /pieces', 'GET /empty', 'GET /last'];
const pipelined = lines.map((line) => `${line} HTTP/1.1\r\nHost: here\r\n\r\n`).join('');
for (const text of [pipelined, 'GET /pieces HTTP/1.0\r\n\r\n', 'nonsense\r\n\r\n']) {
  const socket = net.connect(server.address().port, '127.0.0.1');
  socket.write(text);
  console.log(JSON.stringify(String(Buffer.concat(await socket.toArray()))));
}
server.close();
