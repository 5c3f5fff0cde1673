exports.exportPages = function exportPages(pages, render) {
  return new Promise((resolve) => {
    for (const page of pages) setImmediate(render, page);
    setImmediate(resolve);
  });
};
