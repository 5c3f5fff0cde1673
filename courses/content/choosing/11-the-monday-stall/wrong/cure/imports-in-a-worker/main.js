const Piscina = require('piscina');

const workers = new Piscina({ filename: `${__dirname}/worker.js`, maxThreads: 1 });

exports.forecast = (weeks) => workers.run(weeks, { name: 'forecast' });
exports.importUsers = (names) => workers.run(names, { name: 'importUsers' });
