const KEPT = <<house.kept>>;

exports.reserve = (hall, party) => {
  for (;;) {
    const seen = Atomics.load(hall, 0);
    if (seen - party < KEPT) return false;
    if (Atomics.compareExchange(hall, 0, seen, seen - party) === seen) return true;
  }
};
