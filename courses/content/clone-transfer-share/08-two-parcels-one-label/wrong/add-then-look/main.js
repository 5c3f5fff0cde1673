exports.nextLabel = (counter) => {
  Atomics.add(counter, 0, <<step>>);
  return `<<prefix>>-${Atomics.load(counter, 0)}`;
};
