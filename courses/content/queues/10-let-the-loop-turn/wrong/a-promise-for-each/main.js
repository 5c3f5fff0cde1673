exports.exportPages = async function exportPages(pages, render) {
  await Promise.all(pages.map((page) => Promise.resolve(page).then(render)));
};
