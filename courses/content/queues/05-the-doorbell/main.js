const { EventEmitter } = require('node:events');

const door = new EventEmitter();
door.on('ring', (guest) => {
  <<how.open>>(() => console.log(`open for ${guest}`));
});
door.on('ring', (guest) => {
  <<how.wave>>(() => console.log(`wave to ${guest}`));
  console.log(`bark at ${guest}`);
});

function arrive(guest) {
  door.emit('ring', guest);
  console.log(`${guest} waits`);
}

setImmediate(arrive, '<<guest.a>>');
setImmediate(arrive, '<<guest.b>>');
process.nextTick(() => console.log('put the kettle on'));
