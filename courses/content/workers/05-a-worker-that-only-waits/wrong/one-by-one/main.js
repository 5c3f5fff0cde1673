const { <<call>> } = require('./stock.js');

exports.stockOf = async (items) => {
  const counts = [];
  for (const item of items) counts.push(await <<call>>(item));
  return counts;
};
