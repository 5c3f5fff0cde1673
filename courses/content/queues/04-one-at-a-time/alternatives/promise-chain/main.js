exports.migrate = function migrate(steps, apply) {
  const after = (previous, step) => previous.then(() => apply(step));
  return steps.reduce(after, Promise.resolve());
};
