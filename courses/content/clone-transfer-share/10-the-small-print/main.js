const token = Buffer.from('hello');

const row = new Uint8Array(12);
const left = row.subarray(0, 8);
const right = row.subarray(4, 12);

const status = { stage: 'new', done: new Int32Array(new SharedArrayBuffer(4)) };
