setTimeout(() => console.log('the washing is done'), 200);
setTimeout(() => console.log('the iron is hot'), 50);

['shirts', 'socks'].forEach((pile) => {
  console.log(`fold the ${pile}`);
});

console.log('sit down');
