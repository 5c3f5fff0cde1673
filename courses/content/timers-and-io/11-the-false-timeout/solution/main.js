exports.withDeadline = (reply) =>
  new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error('timed out'));
    const timer = setTimeout(() => setImmediate(giveUp), <<deadline>>);
    reply.then(resolve, reject).finally(() => clearTimeout(timer));
  });
