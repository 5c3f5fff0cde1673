const { createPool } = require('./main.js');

const pool = createPool(Number(process.env.SIZE));
const finished = [];
const print = (name, effort) => pool.run({ name, effort }).then((a) => finished.push(a));

print('book', 39);
print('memo', 1);
print('label', 1);

const report = () => console.log(`done: ${finished.join(', ')}`);
pool.<<stop>>().then(() => setImmediate(report));
print('poster', 1).catch((error) => console.log(`poster refused: ${error.message}`));
