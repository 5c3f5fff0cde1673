const { convert } = require('./main.js');

async function upload(files) {
  for (const file of files) {
    const limitMs = file === 'endless' ? 300 : 1500;
    await convert(file, limitMs).then(
      (result) => console.log(`${file}: ${result}`),
      (error) => console.log(`${file} failed: ${error.message}`),
    );
  }
}

// A worker's threadId is -1 once it has stopped.
if (process.env.FILES === 'endless') {
  process.once('worker', (worker) => {
    process.on('exit', () => console.log(worker.threadId < 0 ? 'stopped' : 'running'));
  });
}

upload(process.env.FILES.split(' '));
