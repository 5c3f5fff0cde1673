const { Worker } = require('node:worker_threads');

function run(job) {
  return new Promise((resolve) => {
    const worker = new Worker(`${__dirname}/job.js`, { workerData: job });
    worker.on('message', (text) => {
      console.log(`${job} says ${text}`);
      if (text === 'ready') worker.terminate();
    });
    worker.on('error', (error) => console.log(`${job} error ${error.message}`));
    worker.on('exit', (code) => {
      console.log(`${job} exit ${code}`);
      resolve();
    });
  });
}

run('<<order.a>>')
  .then(() => run('<<order.b>>'))
  .then(() => run('<<order.c>>'))
  .then(() => console.log('done'));
