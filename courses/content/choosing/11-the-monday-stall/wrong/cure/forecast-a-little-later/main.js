const { setTimeout: sleep } = require('node:timers/promises');
const accounts = require('./accounts.js');
const model = require('./model.js');

exports.forecast = (weeks) => sleep(100, weeks).then(model);

let last = Promise.resolve();
const create = (name) => (last = last.then(() => accounts.create(name)));

exports.importUsers = async (names) => (await Promise.all(names.map(create))).join('\n');
