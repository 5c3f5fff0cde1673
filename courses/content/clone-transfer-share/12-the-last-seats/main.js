const KEPT = <<house.kept>>;

exports.reserve = (hall, party) => {
  if (Atomics.load(hall, 0) - party < KEPT) return false;
  Atomics.sub(hall, 0, party);
  return true;
};
