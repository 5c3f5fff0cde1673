const recording = new ArrayBuffer(10_000_000);
const samples = new Uint8Array(recording);
samples[0] = <<level>>;
