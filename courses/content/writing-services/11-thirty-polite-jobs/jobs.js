const { each } = require('./main.js');

const sizes = process.env.JOBS.split(',').map(Number);
const ended = [];

async function job(size) {
  let [done, inOrder] = [0, true];
  await each([...Array(size).keys()], (item) => {
    for (let step = 0; step < 8e6; step++); // about 2 ms
    inOrder &&= item === done;
    done++;
  });
  ended.push(size);
  return inOrder && done === size;
}

console.log(`${sizes.length} jobs start`);
setImmediate(async () => {
  const whole = (await Promise.all(sizes.map(job))).filter(Boolean);
  console.log(`${whole.length} jobs did all their items, in order`);
  console.log(ended[0] > ended.at(-1) ? 'a short job waited for a long one' : 'no job was held back');
});
