const cluster = require('node:cluster');

const sessions = new Map();

if (cluster.isPrimary) {
  sessions.set('abc', 'signed in');
  const worker = cluster.fork();
  worker.on('message', (found) => {
    console.log('primary:', sessions.has('abc'), 'worker:', found);
    worker.disconnect();
  });
} else {
  process.send(sessions.has('abc'));
}
