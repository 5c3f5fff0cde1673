const KEPT = <<house.kept>>;

exports.reserve = (hall, party) => {
  if (Atomics.load(hall, 0) - party < KEPT) return false;
  if (Atomics.sub(hall, 0, party) - party >= KEPT) return true;
  Atomics.add(hall, 0, party);
  return false;
};
