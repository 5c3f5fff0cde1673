const { once } = require('node:events');
const net = require('node:net');

exports.createClient = async (port) => {
  const socket = net.connect({ host: 'localhost', port });
  await once(socket, 'connect');
  let last = Promise.resolve();
  return (key) =>
    (last = last.then(async () => {
      socket.write(key);
      return String(await once(socket, 'data'));
    }));
};
