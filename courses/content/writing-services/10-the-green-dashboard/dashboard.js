const { pbkdf2, pbkdf2Sync } = require('node:crypto');
const { stat } = require('node:fs/promises');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { setTimeout: sleep } = require('node:timers/promises');

async function watch(name, hash) {
  const delay = monitorEventLoopDelay();
  delay.enable();
  await sleep(30);
  await sleep(30); // by now the monitor has had its first beat
  const [start, before] = [performance.now(), performance.eventLoopUtilization()];
  hash();
  await stat(__filename);
  const took = performance.now() - start;
  const { utilization } = performance.eventLoopUtilization(before);
  await sleep(30);
  console.log(name, 'delay high', delay.max / 1e6 > took * 0.8);
  console.log(name, 'loop busy', utilization > 0.8);
  console.log(name, 'file slow', took > 50);
}

const job = ['secret', 'salt', 700_000, 64, 'sha512']; // about 200 ms
watch('sync', () => {
  pbkdf2Sync(...job);
}).then(() => watch('async', () => pbkdf2(...job, () => {})));
