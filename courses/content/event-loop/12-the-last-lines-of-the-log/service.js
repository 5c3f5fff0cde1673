const { createLogger } = require('./main.js');

const log = createLogger(150, (lines) => {
  console.log(`service sends: ${lines.join(', ') || 'nothing'}`);
  if (lines.length === 0) process.exit(); // or this could go on for ever
});

for (let line = 1; line <= <<size>>; line++) log('up');
setTimeout(() => log('a'), 100);
setTimeout(() => log('b'), 200);

setTimeout(() => {
  console.log('service gets busy');
  for (let line = 1; line <= 11; line++) log(line);
  console.log('service stops');
}, 300);
