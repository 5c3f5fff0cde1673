const { supervise } = require('./main.js');

function run(name, job, limitMs, next) {
  let beats = 0;
  let over = false;
  function beat() {
    if (!over) return beats++;
    console.log(`${name}: still beating after its outcome`);
    process.exit(); // or this could go on for ever
  }
  supervise(job, limitMs, beat, (outcome) => {
    console.log(`${name}: ${outcome}`);
    if (!over) next(beats);
    over = true;
  });
}

let answerLate;
const slow = (finished) => { answerLate = finished; };
const quick = (finished) => setImmediate(finished);
const lost = () => {};

run('slow', slow, 10, () => {
  setImmediate(answerLate);
  run('quick', quick, 600, () => {
    run('lost', lost, 150, (beats) => {
      console.log(`lost: ${beats ? 'had' : 'no'} beats`);
    });
  });
});
