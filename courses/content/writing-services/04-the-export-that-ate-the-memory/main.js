const { finished } = require('node:stream/promises');

exports.save = async (pages, disk) => {
  for (const page of pages) {
    disk.write(page);
  }
  await finished(disk.end());
};
