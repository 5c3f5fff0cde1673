const { createHistogram } = require('node:perf_hooks');
const { shouldAlarm } = require('./main.js');

const [RESOLUTION, LIMIT] = [<<resolution>>, <<limit>>];
const STALLS = { idle: 0, under: LIMIT - 5, over: LIMIT + 5, frozen: 3000 };
const histogram = createHistogram();

for (const period of process.env.PERIODS.split(',')) {
  const stall = STALLS[period];
  for (let beat = 0; beat < 200; beat++) {
    histogram.record((RESOLUTION + (beat === 120 ? stall : 0)) * 1e6 + 100_000);
  }
  const name = stall ? `late once, by ${stall} ms` : 'idle';
  console.log(`${name}: ${shouldAlarm(histogram) ? 'ALARM' : 'quiet'}`);
}
