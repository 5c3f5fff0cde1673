// Ports opened during one batch of pool callbacks keep their order, and go before older ports from then on.
// env: UV_THREADPOOL_SIZE=1
const fs = require('node:fs');

function open(name) {
  const { port1, port2 } = new MessageChannel();
  port2.once('message', () => console.log(name));
  return port1;
}

const ports = [open('old')];
fs.stat('.', () => ports.push(open('new')));
fs.stat('.', () => {
  ports.push(open('newer'));
  setTimeout(() => ports.forEach((port) => port.postMessage('hello')), 20);
});
const until = Date.now() + 100;
while (Date.now() < until);
