const paths = (weeks) => (weeks < 2 ? 1 : paths(weeks - 1) + paths(weeks - 2));

module.exports = (weeks) => paths(weeks) % 1000;
