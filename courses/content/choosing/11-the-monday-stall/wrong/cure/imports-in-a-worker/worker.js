const accounts = require('./accounts.js');
const model = require('./model.js');

exports.forecast = async (weeks) => model(weeks);

exports.importUsers = async (names) => {
  const lines = await Promise.all(names.map(accounts.create));
  return lines.join('\n');
};
