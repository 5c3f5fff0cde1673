exports.supervise = function supervise(job, limitMs, beat, done) {
  const heart = setInterval(beat, 100);
  const deadline = setTimeout(() => finish('timed out'), limitMs);
  let over = false;
  function finish(outcome) {
    if (over) return;
    over = true;
    clearInterval(heart);
    clearTimeout(deadline);
    done(outcome);
  }
  job(() => finish('finished'));
};
