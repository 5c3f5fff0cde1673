const { setImmediate: nextTurn } = require('node:timers/promises');

exports.exportPages = async function exportPages(pages, render) {
  for (const page of pages) {
    render(page);
    await nextTurn();
  }
};
