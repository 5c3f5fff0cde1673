exports.exportPages = function exportPages(pages, render) {
  return new Promise((resolve) => {
    function step(start) {
      if (start >= pages.length) return resolve();
      for (const page of pages.slice(start, start + 3)) render(page);
      setTimeout(step, 0, start + 3);
    }
    setImmediate(step, 0);
  });
};
