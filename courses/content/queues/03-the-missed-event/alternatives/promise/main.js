const { EventEmitter } = require('node:events');

class Sensor extends EventEmitter {
  constructor() {
    super();
    Promise.resolve().then(() => this.emit('ready'));
  }
}

module.exports = { Sensor };
