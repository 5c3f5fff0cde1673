const { EventEmitter } = require('node:events');

const sensors = [];
setImmediate(() => sensors.forEach((sensor) => sensor.emit('ready')));

class Sensor extends EventEmitter {
  constructor() {
    super();
    sensors.push(this);
  }
}

module.exports = { Sensor };
