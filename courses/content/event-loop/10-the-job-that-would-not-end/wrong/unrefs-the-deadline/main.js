exports.supervise = function supervise(job, limitMs, beat, done) {
  const heart = setInterval(beat, 100).unref();
  setTimeout(() => finish('timed out'), limitMs).unref();
  let over = false;
  function finish(outcome) {
    if (over) return;
    over = true;
    clearInterval(heart);
    done(outcome);
  }
  job(() => finish('finished'));
};
