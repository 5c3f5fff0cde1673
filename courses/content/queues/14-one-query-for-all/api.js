const { createLoader } = require('./main.js');

let user;
const load = createLoader((ids) => {
  console.log(`query for ${user}: ${ids.join(' ')}`);
  return new Promise((resolve) => setImmediate(resolve, ids.map((id) => `#${id}`)));
});

// Each layer of middleware costs an await.
async function field(id, layers) {
  while (layers-- > 0) await null;
  return load(id);
}

const answers = [];
function request(name, fields) {
  user = name;
  answers.push(Promise.all(fields()));
}

setImmediate(request, 'Ana', () => [field(1, 0), field(2, 2), field(3, 20)]);
setImmediate(request, 'Ben', () => [field(4, 1), field(5, 6)]);
setImmediate(request, 'Cy', () => Array.from({ length: 11 }, (_, n) => load(10 + n)));
setImmediate(async () => console.log(`rows ${(await Promise.all(answers)).join(' | ')}`));
