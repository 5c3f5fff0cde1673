const { once } = require('node:events');
const net = require('node:net');

exports.createClient = async (port) => {
  return async function get(key) {
    const socket = net.connect({ host: '127.0.0.1', port });
    socket.write(key);
    const [value] = await once(socket, 'data');
    socket.end();
    return String(value);
  };
};
