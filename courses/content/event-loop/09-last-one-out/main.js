const { EventEmitter } = require('node:events');

new EventEmitter().on('job', () => console.log('new job'));

setTimeout(() => console.log('back up'), <<ms.backup>>);
setTimeout(() => console.log('send metrics'), <<ms.metrics>>).unref();
setTimeout(() => console.log('trim the cache'), <<ms.cache>>).unref();

let unsent = <<unsent>>;
process.on('beforeExit', () => {
  console.log(`${unsent} unsent`);
  if (unsent > 0) setImmediate(() => unsent--);
});

process.on('exit', () => {
  setTimeout(() => console.log('lock the door'), 0);
  console.log('lights off');
});
