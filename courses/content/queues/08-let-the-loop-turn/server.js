const { exportPages } = require('./main.js');

function answer(request) {
  console.log(`answer request ${request}`);
  if (request < 3) setImmediate(answer, request + 1);
}

setImmediate(answer, 1);
exportPages([1, 2, 3], (page) => console.log(`render page ${page}`)).then(() => console.log('export finished'));
