exports.nextLabel = (counter) => {
  const before = Atomics.add(counter, 0, <<step>>);
  return `<<prefix>>-${before + <<step>>}`;
};
