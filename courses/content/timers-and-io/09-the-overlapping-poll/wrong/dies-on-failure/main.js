exports.startPolling = (check) => {
  let stopped = false;
  let timer = setTimeout(poll, <<pause>>);

  function poll() {
    check()
      .then(() => stopped || (timer = setTimeout(poll, <<pause>>)))
      .catch(() => {});
  }

  return () => {
    stopped = true;
    clearTimeout(timer);
  };
};
