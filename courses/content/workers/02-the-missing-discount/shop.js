const settings = require('./settings.js');

settings.<<offer>> = 20;

const { priceBasket } = require('./main.js');

priceBasket([120, 50, 30]).then((total) => console.log('to pay:', total));
