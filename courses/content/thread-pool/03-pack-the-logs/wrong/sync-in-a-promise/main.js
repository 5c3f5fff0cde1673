const { gzipSync } = require('node:zlib');

exports.packAll = (logs) => Promise.all(logs.map((log) => new Promise((done) => done(gzipSync(log, { level: 9 })))));
