const { translateSync } = require('./main.js');

const start = Date.now();
const answers = ['cat', 'dog', 'owl'].map((word) => translateSync(word));

console.log(Date.now() - start < 2500 ? answers.join(' ') : 'too slow');
