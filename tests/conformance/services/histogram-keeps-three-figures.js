// A histogram rounds large values, and an empty one has odd answers.
const { createHistogram, monitorEventLoopDelay } = require('node:perf_hooks');

const histogram = createHistogram();
console.log(histogram.min, histogram.max, histogram.mean, monitorEventLoopDelay().percentile(99));
for (const value of [1, 5, 7, 7, 7n, 2047, 2049, 100_000, 123_456_789]) histogram.record(value);
console.log(histogram);
console.log([1, 50, 90, 100].map((share) => histogram.percentile(share)));
try {
  histogram.record(0);
} catch (error) {
  console.log(error.message);
}
