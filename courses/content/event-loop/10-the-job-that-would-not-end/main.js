exports.supervise = function supervise(job, limitMs, beat, done) {
  setInterval(beat, 100);
  setTimeout(() => done('timed out'), limitMs);
  job(() => done('finished'));
};
