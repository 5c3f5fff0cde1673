const { stockOf } = require('./main.js');

stockOf(process.env.ITEMS.split(' ')).then((counts) => console.log(counts.join(' ')));
