const sold = new Int32Array(new SharedArrayBuffer(4));

exports.attach = () => {};

exports.take = async () => {
  const seat = Atomics.add(sold, 0, 1) + 1;
  return seat <= <<seats>> ? seat : null;
};
