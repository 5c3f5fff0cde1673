async function importRows() {
  for (let row = 1; row <= 4; row++) {
    console.log('row', row);
    await null;
  }
}

setImmediate(() => console.log('the loop turns'));
importRows();
