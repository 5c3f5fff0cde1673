// Which turn of the loop each event of a short conversation falls in. A shutdown and a close each wait for a phase.
const net = require('node:net');

let turn = 0;
(function count() {
  turn++;
  setImmediate(count).unref();
})();
function report(name, socket) {
  for (const event of ['connect', 'data', 'end', 'finish', 'close']) socket.on(event, () => console.log(turn, name, event));
  return socket;
}

const server = net.createServer({ allowHalfOpen: true }, (socket) => {
  report('server', socket).on('end', () => socket.end('a late answer'));
});
server.listen(0, '127.0.0.1', () => {
  const client = report('client', net.connect(server.address().port, '127.0.0.1'));
  client.end('a question');
  client.on('close', () => server.close(() => console.log(turn, 'server closed')));
});
