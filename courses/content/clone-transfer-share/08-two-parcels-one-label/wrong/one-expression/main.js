exports.nextLabel = (counter) => `<<prefix>>-${(counter[0] += <<step>>)}`;
