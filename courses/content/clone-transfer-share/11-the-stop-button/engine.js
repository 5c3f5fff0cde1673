const { getEnvironmentData } = require('node:worker_threads');

const explore = (n) => (n < 2 ? n : explore(n - 1) + explore(n - 2));

// Stands for one round of the search. It takes about 35 ms.
exports.searchRound = () => {
  Atomics.add(getEnvironmentData('rounds begun'), 0, 1);
  return explore(34);
};
