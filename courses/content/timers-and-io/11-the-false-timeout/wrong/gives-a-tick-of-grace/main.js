exports.withDeadline = (reply) =>
  new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error('timed out'));
    const timer = setTimeout(() => process.nextTick(giveUp), <<deadline>>);
    reply.then(resolve, reject).finally(() => clearTimeout(timer));
  });
