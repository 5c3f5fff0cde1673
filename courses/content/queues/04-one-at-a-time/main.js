exports.migrate = async function migrate(steps, apply) {
  steps.forEach(async (step) => {
    await apply(step);
  });
};
