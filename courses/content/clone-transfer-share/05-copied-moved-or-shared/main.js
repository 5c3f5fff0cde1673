const pixels = new Uint8Array(<<size>>).fill(<<first>>);
const header = pixels.subarray(0, <<slice>>);

const progress = new Int32Array(new SharedArrayBuffer(4));
progress[0] = <<first>>;

class Job {
  constructor(id) {
    this.id = id;
  }

  run() {}
}
