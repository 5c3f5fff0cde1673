exports.exportPages = function exportPages(pages, render) {
  return new Promise((resolve) => {
    function step(index) {
      if (index === pages.length) {
        resolve();
        return;
      }
      render(pages[index]);
      setImmediate(step, index + 1);
    }
    step(0);
  });
};
