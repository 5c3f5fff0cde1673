exports.startPolling = (check) => {
  let busy = false;
  const timer = setInterval(async () => {
    if (busy) return;
    busy = true;
    await check().catch(() => {});
    busy = false;
  }, <<pause>>);
  return () => clearInterval(timer);
};
