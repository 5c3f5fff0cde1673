const row = Promise.resolve('row');

const plain = async () => 'row';
const returned = async () => row;
const awaited = async () => await row;
const layered = async () => awaited();
const chained = () => row.then(() => row);

(async () => {
  for (let hop = 1; hop <= 4; hop++) {
    await null;
    console.log(`hop ${hop}`);
  }
})();

for (const read of [chained, layered, returned, awaited, plain]) {
  read().then(() => console.log(read.name));
}
