const gzip = require('node:util').promisify(require('node:zlib').gzip);

exports.packAll = (logs) => Promise.all(logs.map((log) => gzip(log)));
