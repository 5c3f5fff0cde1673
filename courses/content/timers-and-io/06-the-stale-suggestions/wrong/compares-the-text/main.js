exports.createBox = (search, show) => {
  let latest;
  return async function onInput(text) {
    latest = text;
    if (text.length < <<shortest>>) return show([]);
    const places = await search(text);
    if (text === latest) show(places.slice(0, <<most>>));
  };
};
