const { finished } = require('node:stream/promises');

exports.save = async (pages, disk) => {
  for (const page of pages) {
    if (!disk.write(page)) break;
  }
  await finished(disk.end());
};
