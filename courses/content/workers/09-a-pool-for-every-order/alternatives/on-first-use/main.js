const { join } = require('node:path');
const { Piscina } = require('piscina');

let pool;

exports.plan = async (order) => {
  pool ??= new Piscina({ minThreads: 1, maxThreads: 1 });
  return await pool.run(order, { filename: join(__dirname, 'route.js') });
};
