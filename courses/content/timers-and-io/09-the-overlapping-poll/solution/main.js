exports.startPolling = (check) => {
  let stopped = false;
  let timer = setTimeout(poll, <<pause>>);

  async function poll() {
    await check().catch(() => {});
    if (!stopped) timer = setTimeout(poll, <<pause>>);
  }

  return () => {
    stopped = true;
    clearTimeout(timer);
  };
};
