const Piscina = require('piscina');
const accounts = require('./accounts.js');

const workers = new Piscina({ filename: `${__dirname}/model.js`, maxThreads: 1 });

exports.forecast = (weeks) => workers.run(weeks);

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
