// The ticks of an I/O callback that threw run as the check phase begins, before its immediates.
const fs = require('node:fs');

process.on('uncaughtException', (error) => console.log('handled', error.message));
fs.stat('.', () => {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('tick'));
  throw new Error('in stat');
});
