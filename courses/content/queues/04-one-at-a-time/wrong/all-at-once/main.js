exports.migrate = async function migrate(steps, apply) {
  await Promise.all(steps.map((step) => apply(step)));
};
