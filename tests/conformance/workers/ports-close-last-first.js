// Handles close after the immediates, last closed first, and their peers a turn later.
const a = new MessageChannel();
const b = new MessageChannel();
for (const [name, port] of Object.entries({ a1: a.port1, a2: a.port2, b1: b.port1, b2: b.port2 })) {
  port.on('close', () => console.log(name));
}
a.port1.close();
b.port2.close();
setImmediate(() => {
  console.log('first immediate');
  setImmediate(() => console.log('second immediate'));
});
