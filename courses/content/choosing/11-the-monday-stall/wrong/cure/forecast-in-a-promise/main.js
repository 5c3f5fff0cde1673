const accounts = require('./accounts.js');
const model = require('./model.js');

exports.forecast = (weeks) => Promise.resolve(weeks).then(model);

// Two lanes for all imports together, so that two pool threads are always free.
const lanes = [Promise.resolve(), Promise.resolve()];
let turn = 0;

function create(name) {
  const lane = turn++ % lanes.length;
  const created = lanes[lane].then(() => accounts.create(name));
  lanes[lane] = created.catch(() => {});
  return created;
}

exports.importUsers = async (names) => {
  const lines = await Promise.all(names.map(create));
  return lines.join('\n');
};
