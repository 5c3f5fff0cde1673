exports.supervise = function supervise(job, limitMs, beat, done) {
  const heart = setInterval(beat, 100);
  const deadline = setTimeout(() => finish('timed out'), limitMs);
  function finish(outcome) {
    clearInterval(heart);
    clearTimeout(deadline);
    done(outcome);
  }
  job(() => finish('finished'));
};
