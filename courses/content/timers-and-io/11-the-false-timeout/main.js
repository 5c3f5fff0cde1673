exports.withDeadline = (reply) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('timed out')), <<deadline>>);
    reply.then(resolve, reject).finally(() => clearTimeout(timer));
  });
