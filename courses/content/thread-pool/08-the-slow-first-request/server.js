const fs = require('node:fs');
const { warmUp } = require('./main.js');

const names = Array.from({ length: <<keys.count>> }, (_, index) => `key ${index}`);
warmUp(names).then(() => console.log('keys ready'));

// The first request arrives just after start-up.
setTimeout(() => {
  fs.readFile(`${__dirname}/home.html`, 'utf8', (error, page) => {
    console.log(`served ${page.trim()}`);
  });
}, 5);
