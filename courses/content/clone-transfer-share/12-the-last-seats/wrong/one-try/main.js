const KEPT = <<house.kept>>;

exports.reserve = (hall, party) => {
  const seen = Atomics.load(hall, 0);
  if (seen - party < KEPT) return false;
  return Atomics.compareExchange(hall, 0, seen, seen - party) === seen;
};
