const { setImmediate: askDatabase } = require("node:timers/promises");

let visits = 0;

async function countVisit() {
  const before = visits;
  await askDatabase();
  visits = before + 1;
}

Promise.all([countVisit(), countVisit()]).then(() => {
  console.log(`visits: ${visits}`);
});
