const { stat } = require('node:fs/promises');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const hash = require('./hash.js');

const delay = monitorEventLoopDelay({ resolution: 10 });
delay.enable();

setTimeout(async () => {
  const start = performance.now();
  for (let i = 0; i < 4; i++) hash();
  await stat(__filename);
  const ms = performance.now() - start;
  console.log('stat is late:', ms > 50);
  setTimeout(() => console.log('noticed:', delay.max / 1e6 > ms * 0.8), 20);
}, 50);
