exports.stockOf = async (items) => items.map((item) => item.length * 3);
