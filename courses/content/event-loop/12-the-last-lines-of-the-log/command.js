const { createLogger } = require('./main.js');

let deliveries = 0;
const log = createLogger(250, (lines) => {
  const text = lines.join(', ') || 'nothing';
  if (++deliveries > 5) process.exit(); // or empty batches could go on for ever
  setTimeout(() => {
    console.log(`command delivered: ${text}`);
    if (text.includes('done')) log('slow network');
  }, 5);
});

log('started');
log('done');
