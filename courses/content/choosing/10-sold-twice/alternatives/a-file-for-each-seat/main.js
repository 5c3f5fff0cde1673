const fs = require('node:fs');

exports.attach = () => {};

// Only one process can create a file. Here the disk stands for a database's unique key.
exports.take = async () => {
  for (let seat = 1; seat <= <<seats>>; seat++) {
    try {
      fs.writeFileSync(`${__dirname}/seat-${seat}.txt`, 'sold', { flag: 'wx' });
      return seat;
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
    }
  }
  return null;
};
