exports.createBox = (search, show) => {
  let controller;
  return (text) => {
    controller?.abort();
    controller = new AbortController();
    const { signal } = controller;
    if (text.length < <<shortest>>) return show([]);
    search(text).then((places) => signal.aborted || show(places.slice(0, <<most>>)));
  };
};
