exports.nextLabel = (counter) => {
  for (;;) {
    const last = Atomics.load(counter, 0);
    const mine = last + <<step>>;
    const found = Atomics.compareExchange(counter, 0, last, mine);
    if (found === last) return `<<prefix>>-${mine}`;
  }
};
