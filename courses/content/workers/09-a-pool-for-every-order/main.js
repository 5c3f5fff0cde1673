const Piscina = require('piscina');

exports.plan = async (order) => {
  const pool = new Piscina({ filename: `${__dirname}/route.js`, maxThreads: 1 });
  try {
    return await pool.run(order);
  } finally {
    await pool.destroy();
  }
};
