exports.accept = async (order, queue) => {
  try {
    await queue.add({ order });
    return 202;
  } catch {
    return 503;
  }
};

exports.work = async (queue, invoices) => {
  for (let job; (job = await queue.take()); ) {
    try {
      if (!(await invoices.exists(job.order))) await invoices.make(job.order);
      await queue.ack(job);
    } catch {
      // It will come again.
    }
  }
};
