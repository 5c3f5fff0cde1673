const timers = require('node:timers/promises');
const { promisify } = require('node:util');
let hop = 0;
const count = async () => { for (hop = 1; hop < 12; hop++) await null; };
const turn = () => new Promise((resolve) => setTimeout(resolve, 60));
async function measure(label, start) {
  const controller = new AbortController();
  start(controller.signal).then((value) => console.log(label, value, hop), (error) => console.log(label, error.code, hop));
  await turn();
  controller.abort();
  await count();
}
(async () => {
  await measure('timeout', (signal) => timers.setTimeout(5000, 1, { signal }));
  await measure('interval', (signal) => timers.setInterval(5000, 1, { signal }).next());
  await measure('scheduler', (signal) => timers.scheduler.wait(5000, { signal }));
  await measure('bad delay', () => timers.setTimeout('1'));
  await measure('bad signal', () => timers.setImmediate(1, { signal: 1 }));
  await measure('aborted', () => timers.setImmediate(1, { signal: AbortSignal.abort() }));
  await measure('util.aborted', (signal) => require('util').aborted(signal, {}).then(() => 'done'));
  const { signal } = new AbortController();
  timers.setImmediate('value', { signal }).then((value) => console.log(value, require('events').getEventListeners(signal, 'abort')));
  await turn();
  console.log(promisify(setTimeout) === timers.setTimeout, await promisify(setImmediate)(7), require('timers').promises === timers);
  timers.setTimeout(5000, 'never', { ref: false }).then(console.log);
})();
