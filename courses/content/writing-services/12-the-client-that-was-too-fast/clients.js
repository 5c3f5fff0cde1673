const { Writable } = require('node:stream');
const { send } = require('./main.js');

const [ROWS, SIZE] = [24, 52_000];
const [pauses, leaves] = ['pauses', 'leaves'].map((word) => process.env.CLIENT.includes(word));
let [made, received, inOrder, settled] = [0, 0, true, false];

function* rows() {
  while (made < ROWS) {
    for (let step = 0; step < 3.2e7; step++); // about 8 ms
    yield Buffer.alloc(SIZE, made++);
  }
}

const res = new Writable({
  write(chunk, encoding, done) {
    const isFirst = received === 0;
    for (let at = 0; at < chunk.length; at += SIZE) inOrder &&= chunk[at] === received + at / SIZE;
    received += chunk.length / SIZE;
    if (isFirst && pauses) return setTimeout(leaves ? () => res.destroy() : done, 400);
    if (isFirst && leaves) setImmediate(() => res.destroy());
    done();
  },
});

setImmediate(() => {
  const settle = () => (settled = true);
  send(rows(), res).then(settle, settle);
});

process.once('beforeExit', () => {
  if (leaves) console.log(made < ROWS ? 'the export stops early' : 'every row is made, for nobody');
  else console.log(`${received} rows arrive, ${inOrder ? 'in order' : 'out of order'}`);
  if (!leaves) console.log(res.writableEnded ? 'the response is ended' : 'the response is left open');
  console.log(settled ? 'the promise settles' : 'the promise never settles');
});
