exports.migrate = async function migrate(steps, apply) {
  for (const step of steps) {
    await apply(step);
  }
};
