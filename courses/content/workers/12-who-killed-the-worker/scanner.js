const { parentPort } = require('node:worker_threads');

parentPort.on('message', (file) => {
  parentPort.postMessage({ <<signal>>: true });
  if (file === 'poison') throw new Error('cannot decode');
  parentPort.postMessage({ verdict: 'clean' });
  if (file === 'leaky') throw new Error('cannot tidy up');
});
