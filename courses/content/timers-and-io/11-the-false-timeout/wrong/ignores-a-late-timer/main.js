exports.withDeadline = (reply) =>
  new Promise((resolve, reject) => {
    const due = Date.now() + <<deadline>>;
    const timer = setTimeout(() => {
      if (Date.now() - due < 40) reject(new Error('timed out'));
    }, <<deadline>>);
    reply.then(resolve, reject).finally(() => clearTimeout(timer));
  });
