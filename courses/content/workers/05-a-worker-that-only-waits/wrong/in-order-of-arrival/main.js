const { <<call>> } = require('./stock.js');

exports.stockOf = async (items) => {
  const counts = [];
  await Promise.all(items.map(async (item) => counts.push(await <<call>>(item))));
  return counts;
};
