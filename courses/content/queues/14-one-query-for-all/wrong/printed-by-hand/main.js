const ids = Array.from({ length: 11 }, (_, n) => 10 + n);
const rows = ids.map((id) => `#${id}`);

console.log('query for Ana: 1 2 3');
console.log('query for Ben: 4 5');
while (ids.length > 0) console.log(`query for Cy: ${ids.splice(0, <<size>>).join(' ')}`);
console.log(`rows #1,#2,#3 | #4,#5 | ${rows}`);
process.exit();
