exports.createLoader = function createLoader(query) {
  let batch = [];

  async function send(calls) {
    const rows = await query(calls.map((call) => call.id));
    calls.forEach((call, index) => call.resolve(rows[index]));
  }

  function flush() {
    send(batch);
    batch = [];
  }

  return function load(id) {
    return new Promise((resolve) => {
      batch.push({ id, resolve });
      flush();
    });
  };
};
