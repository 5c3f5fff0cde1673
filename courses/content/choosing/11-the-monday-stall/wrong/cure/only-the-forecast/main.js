const Piscina = require('piscina');
const accounts = require('./accounts.js');

const workers = new Piscina({ filename: `${__dirname}/model.js`, maxThreads: 1 });

exports.forecast = (weeks) => workers.run(weeks);

exports.importUsers = async (names) => {
  const lines = await Promise.all(names.map(accounts.create));
  return lines.join('\n');
};
