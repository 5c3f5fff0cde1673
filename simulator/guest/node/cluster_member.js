// A worker's side of node:cluster.
import { converse, Worker } from './cluster_worker.js';
import { sharing } from './handle.js';
import process from './process.js';

export function becomeWorker(cluster, id) {
  const worker = (cluster.worker = new Worker({ id, process, state: 'online' }));
  /** By key: each server on a shared port, and what it has in place of a handle. */
  const servers = new Map();
  const keys = new Set();

  const tell = converse(process, {
    connection({ key, ticket }, answer) {
      const { server, handle } = servers.get(key) ?? {};
      const accepted = Boolean(server) && !(server._connections >= server.maxConnections);
      answer({ accepted });
      if (accepted) handle.on.connection(ticket);
    },
    disconnect: () => closeServers(() => process.disconnect()),
  });

  function closeServers(done) {
    let open = 1 + servers.size;
    const closed = () => --open || !process.connected || done();
    worker.exitedAfterDisconnect = true;
    for (const { server } of [...servers.values()]) server.close(closed);
    closed();
  }

  // Each worker's first server on a port, even on port 0, shares it with the others' first.
  sharing.listen = (server, host, port, done) => {
    let key = `${host}:${port}`;
    while (keys.has(key)) key += '+';
    keys.add(key);
    tell('listen', { key, host, port }, ({ code, address }) => {
      const close = () => {
        tell('close', { key });
        servers.delete(key);
        keys.delete(key);
      };
      const handle = { on: {}, local: address, close, ref() {} };
      if (!code) {
        servers.set(key, { server, handle });
        server.once('listening', () => {
          const addressType = port === undefined ? -1 : host.includes(':') && host !== '::' ? 6 : 4;
          worker.state = 'listening';
          tell('listening', { info: { addressType, address: host === '::' ? null : host, port: address.port ?? -1 } });
        });
      }
      done(code, handle);
    });
  };

  worker.disconnect = () => {
    if (!worker.exitedAfterDisconnect) closeServers(() => tell('leaving', {}, () => process.disconnect()));
    worker.state = 'disconnecting';
    return worker;
  };
  worker.destroy = () => {
    worker.exitedAfterDisconnect = true;
    if (!process.connected) process.exit(0);
    tell('leaving', {}, () => process.disconnect());
    process.once('disconnect', () => process.exit(0));
  };
  process.once('disconnect', () => {
    worker.emit('disconnect');
    if (!worker.exitedAfterDisconnect) process.exit(0);
  });
  tell('online');
}
