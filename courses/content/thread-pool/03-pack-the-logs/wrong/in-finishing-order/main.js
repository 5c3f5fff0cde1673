const { gzip } = require('node:zlib');

exports.packAll = (logs) =>
  new Promise((resolve) => {
    const archives = [];
    for (const log of logs) {
      gzip(log, { level: 9 }, (error, archive) => {
        if (archives.push(archive) === logs.length) resolve(archives);
      });
    }
  });
