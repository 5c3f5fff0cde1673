const { lookup } = require('node:dns/promises');
const { once } = require('node:events');
const net = require('node:net');

exports.createClient = async (port) => {
  return async function get(key) {
    const { address } = await lookup('localhost', { family: 4 });
    const socket = net.connect({ host: address, port });
    socket.write(key);
    const [value] = await once(socket, 'data');
    socket.end();
    return String(value);
  };
};
