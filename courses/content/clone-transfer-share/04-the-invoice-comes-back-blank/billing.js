const Invoice = require('./invoice.js');
const { addTax } = require('./main.js');

const invoice = new Invoice([
  { price: Number(process.env.PRICE ?? 300), count: 2 },
  { price: 100, count: 4 },
]);

addTax(invoice).then(() => {
  console.log(`tax ${invoice.tax.toFixed(2)} on ${invoice.subtotal()}`);
});
