// Counts the ways in which a price can move, which takes a lot of computing.
const paths = (depth) => (depth < 2 ? 1 : paths(depth - 1) + paths(depth - 2));

module.exports = (depth) => ({ depth, cents: paths(depth) % 100000 });
