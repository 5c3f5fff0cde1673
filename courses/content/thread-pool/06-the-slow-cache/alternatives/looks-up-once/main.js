const { lookup } = require('node:dns/promises');
const net = require('node:net');

exports.createClient = async (port) => {
  const { address } = await lookup('localhost', { family: 4 });
  return (key) =>
    new Promise((resolve, reject) => {
      const socket = net.connect(port, address, () => socket.write(key));
      socket.on('error', reject).once('data', (value) => {
        socket.end();
        resolve(String(value));
      });
    });
};
