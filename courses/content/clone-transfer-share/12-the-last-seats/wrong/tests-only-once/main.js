const KEPT = <<house.kept>>;

exports.reserve = (hall, party) => {
  let seen = Atomics.load(hall, 0);
  if (seen - party < KEPT) return false;
  while (Atomics.compareExchange(hall, 0, seen, seen - party) !== seen) {
    seen = Atomics.load(hall, 0);
  }
  return true;
};
