exports.createLoader = function createLoader(query) {
  const ids = [];

  function flush() {
    while (ids.length > 0) query(ids.splice(0, <<size>>));
  }

  return async function load(id) {
    if (ids.push(id) === 1) queueMicrotask(() => process.nextTick(flush));
    return `#${id}`;
  };
};
