const jobs = [];

function slice() {
  const end = performance.now() + 5;
  while (jobs.length > 0 && performance.now() < end) {
    const job = jobs.shift();
    if (job.rest.length === 0) {
      job.resolve();
    } else {
      job.work(job.rest.shift());
      jobs.push(job);
    }
  }
  if (jobs.length > 0) setImmediate(slice);
}

exports.each = (items, work) =>
  new Promise((resolve) => {
    if (jobs.push({ rest: [...items], work, resolve }) === 1) setImmediate(slice);
  });
