const fs = require('node:fs');

exports.poolWait = async () => {
  const start = performance.now();
  fs.statSync(__filename);
  return performance.now() - start;
};
