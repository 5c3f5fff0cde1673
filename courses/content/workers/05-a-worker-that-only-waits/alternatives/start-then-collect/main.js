const stock = require('./stock.js');

exports.stockOf = async (items) => {
  const pending = items.map((item) => stock.<<call>>(item));
  const counts = [];
  for (const each of pending) counts.push(await each);
  return counts;
};
