const gzip = require('node:util').promisify(require('node:zlib').gzip);

exports.packAll = async (logs) => {
  const archives = [];
  for (const log of logs) archives.push(await gzip(log, { level: 9 }));
  return archives;
};
