const { parentPort } = require('node:worker_threads');

parentPort.once('message', (list) => {
  parentPort.postMessage({ songs: list.songs, play: typeof list.play });
});
