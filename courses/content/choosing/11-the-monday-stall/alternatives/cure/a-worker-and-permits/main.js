const { once } = require('node:events');
const { Worker } = require('node:worker_threads');
const accounts = require('./accounts.js');

exports.forecast = async (weeks) => {
  const worker = new Worker(`${__dirname}/worker.js`, { workerData: weeks });
  const [result] = await once(worker, 'message');
  return result;
};

let permits = 3;
const waiting = [];

async function create(name) {
  if (permits > 0) permits--;
  else await new Promise((resolve) => waiting.push(resolve));
  try {
    return await accounts.create(name);
  } finally {
    if (waiting.length > 0) waiting.shift()();
    else permits++;
  }
}

exports.importUsers = async (names) => {
  const lines = await Promise.all(names.map(create));
  return lines.join('\n');
};
