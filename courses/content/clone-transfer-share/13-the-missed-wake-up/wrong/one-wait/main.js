const { MessageChannel, Worker, receiveMessageOnPort } = require('node:worker_threads');

const bell = new Int32Array(new SharedArrayBuffer(4));
const { port1: port, port2: theirs } = new MessageChannel();
const options = { workerData: { bell, port: theirs }, transferList: [theirs] };
new Worker(`${__dirname}/helper.js`, options).unref();

exports.translateSync = (word) => {
  Atomics.store(bell, 0, 0);
  port.postMessage(word);
  if (Atomics.wait(bell, 0, 0, 3000) === 'timed-out') throw new Error('no answer');
  return receiveMessageOnPort(port).message;
};
