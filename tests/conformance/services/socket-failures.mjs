// A port in use, a connection that is reset, a write to a peer that has gone, and a port that nobody listens on.
import net from 'node:net';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

const host = '127.0.0.1';
async function failure(emitter) {
  const [error] = await once(emitter, 'error');
  console.log(error.message.replace(port, 'PORT'), error.errno, Object.keys(error));
}

const server = net.createServer((socket) => {
  socket.on('data', (how) => (String(how) === 'reset' ? socket.resetAndDestroy() : socket.destroy()));
});
await once(server.listen(0, host), 'listening');
const { port } = server.address();
await failure(net.createServer().listen(port, host));

const rude = net.connect(port, host);
rude.write('reset');
await failure(rude);

const lonely = net.connect({ port, host, allowHalfOpen: true }).resume();
lonely.write('close');
await once(lonely, 'end');
lonely.write('the first write cannot know', (error) => console.log('first write:', error));
await sleep(50);
lonely.write('the second can');
await failure(lonely);

await once(server.close(), 'close');
await failure(net.connect(port, host));
