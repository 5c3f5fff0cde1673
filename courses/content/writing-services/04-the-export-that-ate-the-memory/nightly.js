const { Writable } = require('node:stream');

const PAGE = 25_000;
const total = Number(process.env.PAGES);
let [saved, inOrder, hoarded] = [0, true, false];

const disk = new Writable({
  write(chunk, encoding, done) {
    for (let at = 0; at < chunk.length; at += PAGE) inOrder &&= chunk[at] === saved / PAGE + at / PAGE;
    setTimeout(() => {
      saved += chunk.length;
      done();
    }, 5);
  },
});

function* pages() {
  for (let number = 0; number < total; number++) {
    // Pages that were made, but that the disk has not been given.
    hoarded ||= number - (saved + disk.writableLength) / PAGE > 20;
    yield Buffer.alloc(PAGE, number);
  }
}

require('./main.js')
  .save(pages(), disk)
  .then(() => {
    console.log(`${saved / PAGE} pages saved, ${inOrder ? 'in order' : 'out of order'}`);
    console.log(hoarded ? 'pages were hoarded' : 'no pages were hoarded');
    console.log(disk.writableFinished ? 'the disk has finished' : 'the disk has not finished');
  });
