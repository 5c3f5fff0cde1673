const { invert } = require('./main.js');

const frame = new Uint8Array(Number(process.env.BYTES ?? 1_000_000));
frame[0] = process.env.SHADE ?? 40;

invert(frame).then((result) => {
  console.log(`${result.length} bytes, first pixel ${result[0]}`);
});
