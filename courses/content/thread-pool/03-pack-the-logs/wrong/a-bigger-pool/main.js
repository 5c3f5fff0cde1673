process.env.UV_THREADPOOL_SIZE = 16;
const zlib = require('node:zlib');

exports.packAll = (logs) =>
  Promise.all(logs.map(async (log) => zlib.gzipSync(log, { level: 9 })));
