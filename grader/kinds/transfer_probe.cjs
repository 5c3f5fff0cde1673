// Posts one value of a `transfer` exercise to a worker, and prints what the probes give on each side.
const { inspect } = require('node:util');
const { MessagePort, Worker, parentPort, workerData } = require('node:worker_threads');

function valueOf(probe) {
  try {
    return inspect(probe(), { breakLength: Infinity });
  } catch (error) {
    return `throws ${error.name}`;
  }
}

function holdsPort(value, depth = 0) {
  if (value instanceof MessagePort) return true;
  const isContainer = Array.isArray(value) || value?.constructor === Object;
  return isContainer && depth < 3 && Object.values(value).some((each) => holdsPort(each, depth + 1));
}

if (parentPort) {
  parentPort.once('message', (message) => {
    const hasPort = holdsPort(message);
    const probes = (0, eval)(workerData)(message);
    parentPort.postMessage({ receiver: probes.map(valueOf), hasPort });
  });
}

// The grader finds the message in the trace by this function's name.
module.exports = function post(send, receive, probes) {
  const before = probes.map(valueOf);
  const worker = new Worker(__filename, { workerData: receive });
  const report = (found) => {
    console.log(`probes: ${JSON.stringify({ refusal: '', ...found, before, sender: probes.map(valueOf) })}`);
    process.exit();
  };
  worker.once('message', report);
  try {
    send(worker);
  } catch (error) {
    if (error.name !== 'DataCloneError') throw error;
    report({ refusal: error.message });
  }
};
