const { EventEmitter } = require('node:events');

class Sensor extends EventEmitter {
  constructor() {
    super();
    this.emit('ready');
  }
}

module.exports = { Sensor };
