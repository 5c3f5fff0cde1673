exports.exportPages = async function exportPages(pages, render) {
  function step(index) {
    render(pages[index]);
    if (index + 1 < pages.length) setImmediate(step, index + 1);
  }
  step(0);
};
