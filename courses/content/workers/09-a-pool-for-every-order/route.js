// Stands for a search through every order of the stops.
const search = (n) => (n < 2 ? n : search(n - 1) + search(n - 2));

module.exports = ({ stops }) => {
  if (stops === 0) throw new Error('nowhere to go');
  return search(stops) % 1000;
};
