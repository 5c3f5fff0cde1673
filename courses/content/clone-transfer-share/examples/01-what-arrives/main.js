const { Worker } = require('node:worker_threads');

class Playlist {
  songs = ['Intro'];
  play() {}
}

const worker = new Worker(`${__dirname}/player.js`);
worker.on('message', (report) => console.log(report));

const list = new Playlist();
worker.postMessage(list);
list.songs.push('Encore');
