// A port opened inside a pool callback is visited before older ports from then on.
const fs = require('node:fs');

function open(name) {
  const { port1, port2 } = new MessageChannel();
  port2.once('message', () => console.log(name));
  return port1;
}

const old = open('old');
fs.stat('.', () => {
  const ports = [old, open('new'), open('newer')];
  setTimeout(() => ports.forEach((port) => port.postMessage('hello')), 20);
});
