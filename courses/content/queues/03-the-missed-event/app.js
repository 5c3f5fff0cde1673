const { Sensor } = require('./main.js');

setImmediate(() => console.log('first turn of the loop'));

const sensor = new Sensor();
sensor.on('ready', () => console.log('ready'));
console.log('listening');
