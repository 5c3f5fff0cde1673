const { setEnvironmentData } = require('node:worker_threads');

// The engine keeps its own tally here, to check your answer against.
const begun = new Int32Array(new SharedArrayBuffer(4));
setEnvironmentData('rounds begun', begun);

const rounds = Number(process.env.ROUNDS);
const { result, stop } = require('./main.js').think(rounds);

if (process.env.PATIENCE) setTimeout(stop, Number(process.env.PATIENCE));

result.then((done) => {
  if (done !== begun[0]) console.log(`answered ${done}, but began ${begun[0]} rounds`);
  else console.log(done === rounds ? 'searched to the end' : 'stopped early');
});
