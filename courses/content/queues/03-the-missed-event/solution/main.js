const { EventEmitter } = require('node:events');

class Sensor extends EventEmitter {
  constructor() {
    super();
    process.nextTick(() => this.emit('ready'));
  }
}

setImmediate(() => console.log('first turn of the loop'));

const sensor = new Sensor();
sensor.on('ready', () => console.log('ready'));
console.log('listening');
