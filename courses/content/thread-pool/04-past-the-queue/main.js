const { pbkdf2 } = require('node:crypto');
const fs = require('node:fs');
const net = require('node:net');

pbkdf2('secret', 'salt', 3_000_000, 32, 'sha256', () => console.log('hashed'));

fs.readFile(__filename, () => console.log('page read'));
fs.stat(__filename, () => console.log('log measured'));

const server = net.createServer((socket) => socket.end());
server.listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1', () => {
    console.log('connected');
    fs.readFileSync(__filename);
    console.log('certificate read');
    server.close();
  });
});
