const { setImmediate: trip } = require('node:timers/promises');
const { accept, work } = require('./main.js');

async function order(name, isUp) {
  let stored = false;
  async function add(job) {
    await trip();
    if (!isUp) throw new Error('The queue is down');
    stored = job?.order === 7;
  }
  // An outage that the answer does not wait for should show in the output, not as a crash.
  const watched = (job) => {
    const adding = add(job);
    adding.catch(() => {});
    return adding;
  };
  const status = await accept(7, { add: watched }).catch((error) => `“${error.message}” thrown`);
  console.log(`${name}: ${status}${status === 202 && !stored ? ', before it was stored' : ''}`);
}

async function workOff(names) {
  const FAILURES = { 'fails once': 1, 'works at the last try': <<tries>> - 1, 'always fails': Infinity };
  const jobs = names.map((name) => {
    const made = Number(name === 'done before a crash');
    return { name, attempts: made, made, fate: null };
  });
  const later = (step) => (value) => trip().then(() => step(value));
  const close = (fate) =>
    later(({ order }) => {
      jobs[order - 1].fate ??= fate === 'acknowledged' && !jobs[order - 1].made ? 'acknowledged too soon' : fate;
    });
  let next = 0;
  const take = later(() => {
    const inTurn = jobs.map((_, step) => jobs[(next + step) % jobs.length]);
    const job = inTurn.find(({ fate, attempts }) => !fate && attempts < 12);
    if (!job) return null;
    next = jobs.indexOf(job) + 1;
    return { order: next, attempt: ++job.attempts };
  });
  const make = later((order) => {
    const job = jobs[order - 1];
    if (job.attempts <= (FAILURES[job.name] ?? 0)) throw new Error('The renderer failed');
    job.made++;
  });
  const exists = later((order) => jobs[order - 1].made > 0);
  await work({ take, ack: close('acknowledged'), bury: close('buried') }, { make, exists });
  await trip();
  for (const { name, made, fate, attempts } of jobs) {
    console.log(`${name}: ${made} made, ${fate ?? 'still queued'} on attempt ${attempts}`);
  }
}

if (process.env.PART === 'work') workOff(process.env.JOBS.split(','));
else order('queue up', true).then(() => order('queue down', false));
