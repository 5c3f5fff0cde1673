const { stat } = require('node:fs/promises');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const hash = require('./hash.js');

const delay = monitorEventLoopDelay({ resolution: 10 });
delay.enable();

setTimeout(async () => {
  const start = performance.now();
  for (let i = 0; i < 4; i++) hash();
  await stat(__filename);
  console.log('stat done after', Math.round(performance.now() - start), 'ms');
  setTimeout(() => console.log('longest gap', delay.max, 'ns'), 20);
}, 50);
