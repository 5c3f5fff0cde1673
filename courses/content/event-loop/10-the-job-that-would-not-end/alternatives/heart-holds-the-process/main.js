exports.supervise = function supervise(job, limitMs, beat, done) {
  const heart = setInterval(beat, 100);
  new Promise((resolve) => {
    setTimeout(resolve, limitMs, 'timed out').unref();
    job(() => resolve('finished'));
  }).then((outcome) => {
    clearInterval(heart);
    done(outcome);
  });
};
