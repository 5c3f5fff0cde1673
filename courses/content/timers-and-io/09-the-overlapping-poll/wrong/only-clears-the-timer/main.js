exports.startPolling = (check) => {
  let timer = setTimeout(poll, <<pause>>);

  async function poll() {
    await check().catch(() => {});
    timer = setTimeout(poll, <<pause>>);
  }

  return () => clearTimeout(timer);
};
