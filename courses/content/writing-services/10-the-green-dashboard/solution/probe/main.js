const fs = require('node:fs');

exports.poolWait = async () => {
  const start = performance.now();
  await fs.promises.stat(__filename);
  return performance.now() - start;
};
