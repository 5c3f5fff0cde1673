const { scan, stop } = require('./main.js');

// Each scenario has one file that crashes the scanner, so two workers are enough.
let workers = 0;
process.on('worker', () => {
  if (++workers > 2) throw new Error('A third worker was started, after one crash.');
});

const report = (file) =>
  scan(file).then(
    (verdict) => `${file}: ${verdict}`,
    (error) => `${file} failed: ${error.message}`,
  );

Promise.all(process.env.FILES.split(' ').map(report)).then((lines) => {
  for (const line of lines) console.log(line);
  stop();
});
