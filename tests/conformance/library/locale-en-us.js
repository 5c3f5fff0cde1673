// env: TZ=UTC
console.log([0, -1234567.8915, 1e9, 1e21, 0.0004, 1.0005, NaN, -Infinity, 12345678901234567890n].map((n) => n.toLocaleString()));
for (const options of [{ maximumFractionDigits: 0 }, { minimumFractionDigits: 4 }, { style: 'currency', currency: 'USD' },
  { style: 'percent' }, { minimumIntegerDigits: 6, useGrouping: false }]) console.log((-1234.505).toLocaleString('en-US', options));
for (const date of [new Date(0), new Date('2025-03-09T15:04:05.678Z')]) {
  console.log(date.toLocaleString(), date.toLocaleDateString('en-US'), date.toLocaleTimeString([]), `${date}`, [date, 1000].toLocaleString());
  console.log(date.toLocaleTimeString('en-US', { hour12: false }), date.toLocaleTimeString([], { hour: '2-digit', minute: '2-digit' }));
  console.log(date.toLocaleDateString('en-US', { weekday: 'long', year: 'numeric', month: 'long', day: 'numeric' }));
  console.log(date.toLocaleString('en-US', { month: 'short', day: 'numeric', hour: 'numeric' }), date.toLocaleString('default', { month: 'long' }));
  console.log(date.toLocaleTimeString('en-US', { minute: '2-digit', second: '2-digit', fractionalSecondDigits: 3 }));
}
const words = ['banana', 'Apple', 'apple', 'éclair', 'Zoe', 'eclair', 'item10', 'item9', '_x', '1', 'a b', 'a-b', 'ab'];
console.log(words.toSorted((a, b) => a.localeCompare(b)).join(), words.toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true })).join());
console.log('a'.localeCompare('Á', undefined, { sensitivity: 'base' }));
