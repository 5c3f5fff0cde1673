const { totalFor } = require('./main.js');

const PRICES = { tea: 3, cake: 5 };

function lookUp(item, callback) {
  setTimeout(() => {
    if (item in PRICES) callback(null, PRICES[item]);
    else callback(new Error('not in stock'));
  }, item === 'cake' ? 150 : 10);
}

function ringUp(item, quantity) {
  totalFor(item, quantity, lookUp, (error, total) => {
    if (error) console.log(`error for ${item}: ${error.message}`);
    else console.log(`total for ${item}: ${total}`);
  });
}

ringUp('cake', 4);
ringUp('tea', 2);
ringUp('soup', 1);
