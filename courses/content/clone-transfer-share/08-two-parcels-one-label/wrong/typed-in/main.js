const { isMainThread } = require('node:worker_threads');

exports.nextLabel = (counter) => {
  Atomics.add(counter, 0, <<step>>);
  return `<<prefix>>-${100 + (isMainThread ? 1 : 2) * <<step>>}`;
};
