const { promisify } = require('node:util');
const zlib = require('node:zlib');

const gzip = promisify(zlib.gzip);

exports.packAll = (logs) => Promise.all(logs.map((log) => gzip(log, { level: 9 })));
