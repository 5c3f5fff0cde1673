const { pipeline } = require('node:stream/promises');

exports.save = (pages, disk) => pipeline(pages, disk);
