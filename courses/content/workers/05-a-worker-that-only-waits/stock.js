const { setTimeout: sleep } = require('node:timers/promises');

// Stands for a request over the network. Tents are kept in a slower warehouse.
exports.<<call>> = (item) => sleep(item === 'tent' ? 120 : 100, item.length * 3);
