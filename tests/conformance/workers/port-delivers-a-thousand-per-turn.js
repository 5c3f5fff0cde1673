// A port that feeds itself lets the loop go on after a thousand messages.
const { port1, port2 } = new MessageChannel();
let count = 0;
port2.on('message', () => (++count === 1500 ? port2.close() : port1.postMessage('more')));
port1.postMessage('first');
setImmediate(() => {
  console.log(count);
  setImmediate(() => console.log(count));
});
