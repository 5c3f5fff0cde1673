const { once } = require('node:events');
const { finished } = require('node:stream/promises');

exports.save = async (pages, disk) => {
  for (const page of pages) {
    if (!disk.write(page)) await once(disk, 'drain');
  }
  await finished(disk.end());
};
