const { once } = require('node:events');

exports.send = async (rows, res) => {
  for (const row of rows) {
    if (!res.write(row)) await once(res, 'drain');
  }
  res.end();
};
