const { MessageChannel, Worker, receiveMessageOnPort } = require('node:worker_threads');

const { port1: port, port2: theirs } = new MessageChannel();
const options = { workerData: theirs, transferList: [theirs] };
new Worker(`${__dirname}/helper.js`, options).unref();

exports.translateSync = (word) => {
  const bell = new Int32Array(new SharedArrayBuffer(4));
  port.postMessage({ word, bell });
  if (Atomics.wait(bell, 0, 0, 3000) === 'timed-out') throw new Error('no answer');
  return receiveMessageOnPort(port).message;
};
