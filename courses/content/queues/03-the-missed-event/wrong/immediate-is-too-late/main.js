const { EventEmitter } = require('node:events');

class Sensor extends EventEmitter {
  constructor() {
    super();
    setImmediate(() => this.emit('ready'));
  }
}

module.exports = { Sensor };
