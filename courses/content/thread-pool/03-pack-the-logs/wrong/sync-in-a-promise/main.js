const { gzipSync } = require('node:zlib');

const pack = (log) => new Promise((done) => done(gzipSync(log, { level: 9 })));

exports.packAll = (logs) => Promise.all(logs.map(pack));
