const { EventEmitter } = require('node:events');

class Sensor extends EventEmitter {
  constructor() {
    super();
    (async () => this.emit('ready'))();
  }
}

module.exports = { Sensor };
