// Other requests than api.js makes. It is hidden, as `ranDry` would give the answer away.
const { createLoader } = require('./main.js');

const table = new Map();
let user;
let ranDry;
const load = createLoader((ids) => {
  // No chain of awaits outlasts every guess, so it watches when a query that has room is made.
  const tooSoon = ids.length < <<size>> && !ranDry;
  console.log(`query for ${user}: ${ids.join(' ')}${tooSoon ? ', too soon' : ''}`);
  for (const id of ids) table.set(id, { id });
  return new Promise((resolve) => setImmediate(resolve, ids.map((id) => table.get(id))));
});

async function getsItsRow(id, layers) {
  while (layers-- > 0) await null;
  const row = await load(id);
  return table.has(id) && row === table.get(id);
}

const answers = [];
let nextId = 700;
function request(name, depths) {
  [user, ranDry] = [name, false];
  queueMicrotask(() => process.nextTick(() => (ranDry = true)));
  answers.push(...depths.map((layers) => getsItsRow((nextId -= 7), layers)));
}

setImmediate(request, 'Di', [3]);
setImmediate(request, 'Ed', [0, 30, 0]);
setImmediate(request, 'Flo', [0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 9]);
setImmediate(async () => console.log(`rows ${await Promise.all(answers)}`));
