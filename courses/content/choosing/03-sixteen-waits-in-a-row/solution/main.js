exports.priceBasket = (ids, catalogue) =>
  Promise.all(ids.map((id) => catalogue.price(id, '<<currency>>')));
