const Piscina = require('piscina');

const pool = new Piscina({ filename: `${__dirname}/route.js`, maxThreads: 1 });

exports.plan = (order) => pool.run(order).finally(() => pool.destroy());
