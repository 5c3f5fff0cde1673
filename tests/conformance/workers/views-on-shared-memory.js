// A view on shared memory looks and acts like any other typed array.
const shared = new SharedArrayBuffer(16);
const cells = new Int32Array(shared);
cells.set([1, 2]);
cells.fill(3, 2);
new DataView(shared).setInt8(0, 9);
console.log(cells, cells.length, cells instanceof Int32Array, ArrayBuffer.isView(cells), cells.buffer === shared);
console.log([...cells], cells.subarray(1, 2), cells.map((n) => n * 2), JSON.stringify(cells), { cells });
console.log(Atomics.add(new BigInt64Array(shared), 0, 1n), Atomics.store(cells, 0, 3.7));
console.log(Atomics.compareExchange(cells, 0, 3, -1), Atomics.xor(cells, 0, 1), Atomics.load(cells, 0));
for (const misuse of [() => Atomics.load(cells, 4), () => Atomics.wait(new Int32Array(1), 0, 1)]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.name, error.message);
  }
}
