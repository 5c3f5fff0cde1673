const zlib = require('node:zlib');

exports.packAll = async (logs) => {
  return logs.map((log) => zlib.gzipSync(log, { level: 9 }));
};
