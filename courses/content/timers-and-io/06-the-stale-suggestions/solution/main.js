exports.createBox = (search, show) => {
  let latest = 0;
  return async function onInput(text) {
    const mine = ++latest;
    if (text.length < <<shortest>>) return show([]);
    const places = await search(text);
    if (mine === latest) show(places.slice(0, <<most>>));
  };
};
