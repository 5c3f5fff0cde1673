exports.migrate = async function migrate(steps, apply) {
  await steps.forEach(async (step) => {
    await apply(step);
  });
};
