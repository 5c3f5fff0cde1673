async function chop() {
  console.log('chop onions');
  await null;
  console.log('chop carrots');
  await null;
  console.log('chop herbs');
}

async function boil() {
  console.log('fill the pot');
  await null;
  console.log('light the stove');
}

setImmediate(() => console.log('ring the bell'));
chop().then(() => console.log('board is clear'));
boil().then(() => console.log('water is hot'));
process.nextTick(() => console.log('wash hands'));
