const Piscina = require('piscina');
const accounts = require('./accounts.js');

const workers = new Piscina({ filename: `${__dirname}/model.js`, maxThreads: 1 });

exports.forecast = (weeks) => workers.run(weeks);

exports.importUsers = async (names) => {
  const lines = [];
  for (const name of names) lines.push(await accounts.create(name));
  return lines.join('\n');
};
