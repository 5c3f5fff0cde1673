exports.createLoader = function createLoader(query) {
  let open = null;

  async function rowsOf(ids) {
    await null;
    await new Promise((resolve) => process.nextTick(resolve));
    open = null;
    return query(ids);
  }

  return async function load(id) {
    if (open === null || open.ids.length === <<size>>) {
      const ids = [];
      open = { ids, rows: rowsOf(ids) };
    }
    const index = open.ids.push(id) - 1;
    return (await open.rows)[index];
  };
};
