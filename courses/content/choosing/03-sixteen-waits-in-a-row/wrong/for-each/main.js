exports.priceBasket = async (ids, catalogue) => {
  const prices = [];
  ids.forEach(async (id) => prices.push(await catalogue.price(id, '<<currency>>')));
  return prices;
};
