const { createLogger } = require('./main.js');

const log = createLogger(100, (lines) => {
  console.log(`service sends: ${lines.join(', ') || 'nothing'}`);
  if (lines.length === 0) process.exit(); // or this could go on for ever
});

setTimeout(() => log('b'), 50);
log('a');

setTimeout(() => {
  console.log('service gets busy');
  for (let line = 1; line <= 11; line++) log(line);
  console.log('service stops');
}, 150);
