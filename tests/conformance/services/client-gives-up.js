// A client times out in the middle of a response and destroys its request. Both sides hear of it.
const http = require('node:http');

function report(name, emitter, events) {
  for (const event of events) emitter.on(event, (error) => console.log(name, event, error?.code ?? ''));
}

const server = http.createServer((request, response) => {
  report('server request', request, ['aborted', 'error']);
  response.on('close', () => {
    console.log('server response close; ended:', response.writableEnded);
    server.close();
  });
  response.write('the beginning');
});
server.listen(0, '127.0.0.1', () => {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, timeout: 200 }, (response) => {
    report('client response', response.resume(), ['aborted', 'error', 'end', 'close']);
  });
  report('client request', request, ['timeout', 'error', 'close']);
  request.on('timeout', () => request.destroy());
});
