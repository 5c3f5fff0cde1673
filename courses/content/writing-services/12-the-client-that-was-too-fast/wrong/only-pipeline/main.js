const { pipeline } = require('node:stream/promises');

exports.send = (rows, res) => pipeline(rows, res);
