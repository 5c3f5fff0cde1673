exports.startPolling = (check) => {
  const timer = setInterval(() => check().catch(() => {}), <<pause>>);
  return () => clearInterval(timer);
};
