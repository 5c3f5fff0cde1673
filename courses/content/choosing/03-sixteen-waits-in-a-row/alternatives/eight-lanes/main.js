exports.priceBasket = async (ids, catalogue) => {
  const prices = [];
  let next = 0;
  async function lane() {
    while (next < ids.length) {
      const index = next++;
      prices[index] = await catalogue.price(ids[index], '<<currency>>');
    }
  }
  await Promise.all(Array.from({ length: 8 }, lane));
  return prices;
};
