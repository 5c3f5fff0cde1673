// Each worker ends in another way, and the primary forks the next.
const cluster = require('node:cluster');

const endings = [
  () => process.exit(3),
  () => process.send('kill me'),
  () => cluster.worker.disconnect(),
  () => Promise.reject(new Error('unhandled')),
];

if (cluster.isPrimary) {
  cluster.on('message', (worker) => worker.kill());
  cluster.on('exit', ({ id, exitedAfterDisconnect }, code, signal) => {
    console.log({ id, code, signal, exitedAfterDisconnect });
    if (id < endings.length) cluster.fork();
  });
  cluster.fork();
} else {
  endings[cluster.worker.id - 1]();
}
