const { <<call>> } = require('./stock.js');

exports.stockOf = (items) => Promise.all(items.map((item) => <<call>>(item)));
