const { gzip } = require('node:zlib');

exports.packAll = (logs) =>
  new Promise((resolve, reject) => {
    const archives = [];
    let left = logs.length;
    logs.forEach((log, index) => {
      gzip(log, { level: 9 }, (error, archive) => {
        if (error) return reject(error);
        archives[index] = archive;
        if (--left === 0) resolve(archives);
      });
    });
  });
