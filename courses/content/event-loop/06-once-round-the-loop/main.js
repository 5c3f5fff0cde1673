const net = require('node:net');

const server = net.createServer((socket) => {
  setTimeout(() => console.log('write the log'), 0);

  socket.on('close', () => console.log('forget the caller'));
  socket.destroy();

  setImmediate(() => console.log('count the call'));
  console.log('turn the caller away');
  server.close();
});

server.listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1').on('error', () => {});
});

console.log('open the line');
