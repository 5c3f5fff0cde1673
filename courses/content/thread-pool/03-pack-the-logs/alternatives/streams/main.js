const { buffer } = require('node:stream/consumers');
const { createGzip } = require('node:zlib');

exports.packAll = async (logs) => {
  const archives = [];
  for (const log of logs) archives.push(await buffer(createGzip({ level: 9 }).end(log)));
  return archives;
};
