// The queues drain between a request's body and its end, though both came in one read.
const http = require('node:http');

const server = http.createServer((request, response) => {
  Promise.resolve().then(() => console.log('promise; complete:', request.complete));
  request.on('data', (body) => console.log('request data', String(body)));
  request.on('end', () => response.end('thanks', () => console.log('end callback')));
  for (const event of ['end', 'close']) request.on(event, () => console.log('request', event));
  for (const event of ['finish', 'close']) response.on(event, () => console.log('response', event));
});
server.listen(0, '127.0.0.1', () => {
  const options = { host: '127.0.0.1', port: server.address().port, method: 'POST' };
  const request = http.request(options, (response) => {
    Promise.resolve().then(() => console.log('client promise'));
    response.resume().on('end', () => {
      console.log('client end');
      server.close();
    });
  });
  request.on('close', () => console.log('client close')).end('a body');
});
