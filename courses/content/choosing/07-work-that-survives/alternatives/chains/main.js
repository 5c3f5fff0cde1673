exports.accept = (order, queue) =>
  queue.add({ order }).then(
    () => 202,
    () => 503,
  );

exports.work = function next(queue, invoices) {
  return queue.take().then((job) => {
    if (job === null) return;
    return invoices
      .exists(job.order)
      .then((isDone) => isDone || invoices.make(job.order))
      .then(
        () => queue.ack(job),
        () => job.attempt === <<tries>> && queue.bury(job),
      )
      .then(() => next(queue, invoices));
  });
};
