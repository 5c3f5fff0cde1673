// fetch follows a redirect, streams a body, times out, and reports a body that is cut short.
import http from 'node:http';
import { once } from 'node:events';

const routes = {
  '/old': (response) => response.writeHead(302, { Location: '/new' }).end(),
  '/new': (response) => response.end('{"moved":true}'),
  '/slowly': (response) => response.write('a', () => setTimeout(() => response.end('b'), 150)),
  '/never': () => {},
  '/cut': (response) => response.write('a', () => response.destroy()),
};
const server = http.createServer((request, response) => routes[request.url](response));
await once(server.listen(0, '127.0.0.1'), 'listening');
const get = (path, options) => fetch(`http://127.0.0.1:${server.address().port}${path}`, options);
const show = (error) => console.log(error.name, error.message, error.cause?.code);

const moved = await get('/old');
console.log(moved.redirected, new URL(moved.url).pathname, await moved.clone().json(), await moved.text());
console.log((await get('/old', { redirect: 'manual' })).status);
for await (const chunk of (await get('/slowly')).body) console.log(chunk);
await get('/never', { signal: AbortSignal.timeout(100) }).catch(show);
await (await get('/cut')).text().catch(show);
await fetch('/no/origin').catch(show);
server.close();
server.closeAllConnections();
