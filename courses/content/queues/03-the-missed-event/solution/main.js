const { EventEmitter } = require('node:events');

class Sensor extends EventEmitter {
  constructor() {
    super();
    process.nextTick(() => this.emit('ready'));
  }
}

module.exports = { Sensor };
