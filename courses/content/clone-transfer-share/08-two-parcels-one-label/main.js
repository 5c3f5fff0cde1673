// Both threads call this, with the same Int32Array over shared memory.
exports.nextLabel = (counter) => {
  counter[0] = counter[0] + <<step>>;
  return `<<prefix>>-${counter[0]}`;
};
