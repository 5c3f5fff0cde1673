// After a long block, poll reports a finished hash and waiting data in the order in which they became ready.
const { pbkdf2 } = require('node:crypto');
const net = require('node:net');

function block(ms) {
  const until = Date.now() + ms;
  while (Date.now() < until);
}
const hash = (name) => pbkdf2('pw', 'salt', 10, 8, 'sha1', () => console.log(name));

const server = net.createServer((socket) => socket.on('data', (data) => console.log(String(data))));
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1').setNoDelay(true).resume();
  setTimeout(() => {
    hash('the early hash');
    block(80);
    client.write('the late data');
  }, 100);
  setTimeout(() => {
    client.write('the early data');
    hash('the late hash');
    block(80);
  }, 300);
  setTimeout(() => server.close(client.end()), 500);
});
