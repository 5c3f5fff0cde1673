exports.exportPages = function exportPages(pages, render) {
  return new Promise((resolve) => {
    function step(index) {
      if (index === pages.length) return resolve();
      render(pages[index]);
      process.nextTick(step, index + 1);
    }
    process.nextTick(step, 0);
  });
};
