// Once the kernel's buffers are full, a writer that respects backpressure waits until the reader starts.
import net from 'node:net';
import { once } from 'node:events';

let reading = false;
const server = net.createServer((socket) => {
  let received = 0;
  setTimeout(() => {
    reading = true;
    socket.on('data', (chunk) => (received += chunk.length));
  }, 200);
  socket.on('end', () => {
    console.log('received', received / 2 ** 20, 'MiB');
    server.close();
  });
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const client = net.connect(server.address().port, '127.0.0.1');
await once(client, 'connect');
console.log('a small write has room:', client.write(Buffer.alloc(2 ** 19)));
console.log('a large one has not:', client.write(Buffer.alloc(23 * 2 ** 19)));
await once(client, 'drain');
console.log('the reader had started by then:', reading);
client.end();
