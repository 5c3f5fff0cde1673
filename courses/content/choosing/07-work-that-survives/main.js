// In the web server. Resolves with the status to answer with.
exports.accept = async (order, queue) => {
  queue.add({ order });
  return 202;
};

// In a separate service. Resolves when the queue is empty.
exports.work = async (queue, invoices) => {
  for (let job; (job = await queue.take()); ) {
    await queue.ack(job);
    try {
      await invoices.make(job.order);
    } catch {
      // Bad luck.
    }
  }
};
