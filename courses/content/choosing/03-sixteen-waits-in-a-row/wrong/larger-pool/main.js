process.env.UV_THREADPOOL_SIZE = 16;

exports.priceBasket = async (ids, catalogue) => {
  const prices = [];
  for (const id of ids) {
    prices.push(await catalogue.price(id, '<<currency>>'));
  }
  return prices;
};
