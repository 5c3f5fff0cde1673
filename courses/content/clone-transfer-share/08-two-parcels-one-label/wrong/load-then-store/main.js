exports.nextLabel = (counter) => {
  const mine = Atomics.load(counter, 0) + <<step>>;
  Atomics.store(counter, 0, mine);
  return `<<prefix>>-${mine}`;
};
