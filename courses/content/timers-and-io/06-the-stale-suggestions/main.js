exports.createBox = (search, show) => {
  return async function onInput(text) {
    if (text.length < <<shortest>>) return show([]);
    const places = await search(text);
    show(places.slice(0, <<most>>));
  };
};
