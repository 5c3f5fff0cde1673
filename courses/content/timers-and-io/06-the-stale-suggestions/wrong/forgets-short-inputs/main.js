exports.createBox = (search, show) => {
  let latest = 0;
  return async function onInput(text) {
    if (text.length < <<shortest>>) return show([]);
    const mine = ++latest;
    const places = await search(text);
    if (mine === latest) show(places.slice(0, <<most>>));
  };
};
