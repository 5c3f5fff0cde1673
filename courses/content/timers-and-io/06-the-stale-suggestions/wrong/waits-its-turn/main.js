exports.createBox = (search, show) => {
  let shown = Promise.resolve();
  return function onInput(text) {
    const reply = text.length < <<shortest>> ? [] : search(text);
    shown = shown.then(() => reply).then((places) => show(places.slice(0, <<most>>)));
  };
};
