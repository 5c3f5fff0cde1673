exports.supervise = function supervise(job, limitMs, beat, done) {
  setInterval(beat, 100);
  setTimeout(() => finish('timed out'), limitMs);
  function finish(outcome) {
    done(outcome);
    process.exit();
  }
  job(() => finish('finished'));
};
