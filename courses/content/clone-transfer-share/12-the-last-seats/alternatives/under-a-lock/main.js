const KEPT = <<house.kept>>;
const LOCK = 1;

exports.reserve = (hall, party) => {
  while (Atomics.exchange(hall, LOCK, 1) === 1) Atomics.wait(hall, LOCK, 1);
  const fits = hall[0] - party >= KEPT;
  if (fits) hall[0] -= party;
  Atomics.store(hall, LOCK, 0);
  Atomics.notify(hall, LOCK);
  return fits;
};
