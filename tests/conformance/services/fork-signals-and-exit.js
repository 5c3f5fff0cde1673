// A forked child handles SIGTERM and then hangs. Only SIGKILL ends it.
const { fork } = require('node:child_process');

if (process.argv[2] !== 'child') {
  const child = fork(__filename, ['child'], { env: { ROLE: 'stubborn' } });
  child.on('spawn', () => console.log('spawn'));
  child.on('message', (message) => {
    console.log('message', message);
    child.kill(message.signal ? 'SIGKILL' : 'SIGTERM');
  });
  child.on('exit', (code, signal) => console.log('exit', code, signal));
  child.on('close', () => child.send('too late', (error) => console.log(error.code)));
} else {
  process.on('SIGTERM', (signal) => {
    process.send({ signal });
    while (true);
  });
  setInterval(() => {}, 1000);
  process.send({ role: process.env.ROLE, ownProcess: process.pid !== process.ppid });
}
