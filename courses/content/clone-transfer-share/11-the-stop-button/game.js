const { think } = require('./main.js');

const rounds = Number(process.env.ROUNDS);
const { result, stop } = think(rounds);

if (process.env.PATIENCE) setTimeout(stop, Number(process.env.PATIENCE));

result.then((done) => {
  if (done === rounds) console.log('searched to the end');
  else console.log(done < rounds ? 'stopped early' : `${done} is not a count of rounds`);
});
