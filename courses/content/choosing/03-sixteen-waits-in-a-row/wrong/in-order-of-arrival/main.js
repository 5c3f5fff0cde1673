exports.priceBasket = async (ids, catalogue) => {
  const prices = [];
  await Promise.all(
    ids.map(async (id) => prices.push(await catalogue.price(id, '<<currency>>'))),
  );
  return prices;
};
