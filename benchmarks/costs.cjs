// Measures one cost on real Node, and prints it in nanoseconds: node costs.cjs PROBE [ARGUMENT]
// Each probe has a process to itself, so that first uses are first. It writes files in the working directory.
const crypto = require('node:crypto');
const dns = require('node:dns');
const fs = require('node:fs');
const { MessageChannel, Worker } = require('node:worker_threads');
const zlib = require('node:zlib');

const MIB = 2 ** 20;
const now = () => Number(process.hrtime.bigint());

function once(action) {
  const start = now();
  action();
  return now() - start;
}

const median = (samples) => samples.sort((a, b) => a - b)[samples.length >> 1];
const warm = (action, repeats = 5) => median(Array.from({ length: repeats }, () => once(action)));

/** The time of one link in a long chain of callbacks. */
function chained(step, links = 5000) {
  return new Promise((resolve) => {
    const start = now();
    const next = (left) => (left ? step(() => next(left - 1)) : resolve((now() - start) / links));
    next(links);
  });
}

const until = (emitter, event) => new Promise((resolve) => emitter.once(event, resolve));
const ignore = () => {};

function records() {
  const record = (_, id) => ({ id, name: `user ${id}`, score: Math.sin(id), on: id % 3 > 0 });
  const all = Array.from({ length: 20000 }, record);
  return { all, text: JSON.stringify(all) };
}

function perMib(action) {
  const { all, text } = records();
  return (warm(() => action(text, all), 3) * MIB) / text.length;
}

const ask = (url) =>
  new Promise((resolve) => require('node:http').get(url, (response) => response.resume().on('end', resolve)));

/** The time that `action` takes, given the URL of a server in this process. */
async function serving(action) {
  const server = require('node:http').createServer((request, response) => response.end('ok'));
  await until(server.listen(0, '127.0.0.1').unref(), 'listening');
  const start = now();
  await action(`http://127.0.0.1:${server.address().port}`);
  return now() - start;
}

/** How long the call of `fork` takes, and then the child, until its script has begun. */
async function forking() {
  const { fork } = require('node:child_process');
  fs.writeFileSync('child.js', 'process.send(1);');
  let child;
  const call = once(() => (child = fork('child.js')));
  const start = now();
  await until(child, 'message');
  return [call, now() - start];
}

const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
const FIB_32_CALLS = 7049155;
const LAPS = 2e8;

function count() {
  for (let i = 0; i < LAPS; i++);
}

function add() {
  let total = 0;
  for (let i = 0; i < LAPS; i++) total += i;
  return total;
}

async function workerTimes() {
  await until(new Worker('', { eval: true }), 'exit');
  const source = `process.on('exit', () => (require('worker_threads').workerData[0] = process.hrtime.bigint()))`;
  const workerData = new BigInt64Array(new SharedArrayBuffer(8));
  const start = now();
  const worker = new Worker(source, { eval: true, workerData });
  const made = now();
  await until(worker, 'online');
  const online = now();
  await until(worker, 'exit');
  return { new: made - start, start: online - made, exit: now() - Number(workerData[0]) };
}

const probes = {
  turn: () => chained(setImmediate, 50000),
  clock: () => warm(() => Array.from({ length: 1e5 }, Date.now)) / 1e5,
  loopStart() {
    const started = new Promise((resolve) => setImmediate(() => resolve(now() - start)));
    const start = now();
    return started;
  },
  lateness: async () => (await chained((next) => setTimeout(next, 2), 50)) - 2e6,
  firstOutput: () => once(() => console.log()),
  output: () => warm(() => console.log(), 200),
  require() {
    for (let i = 0; i < 5; i++) fs.writeFileSync(`${i}.cjs`, 'exports.value = 1;');
    let next = 0;
    return warm(() => require(`${process.cwd()}/${next++}.cjs`));
  },

  recursion: () => warm(() => fib(32)) / FIB_32_CALLS,
  counting: () => once(count) / LAPS,
  adding: () => once(add) / LAPS,
  parse: () => perMib((text) => JSON.parse(text)),
  stringify: () => perMib((text, all) => JSON.stringify(all)),

  worker: async (part) => (await workerTimes())[part],
  message() {
    const { port1 } = new MessageChannel();
    return warm(() => port1.postMessage(1), 1000);
  },
  cloneFlat() {
    const bytes = new Uint8Array(8 * MIB).fill(1);
    return warm(() => structuredClone(bytes)) / 8;
  },
  cloneObjects: () => perMib((text, all) => structuredClone(all)),

  firstJob: () => once(() => fs.stat('.', ignore)),
  firstReadFile: () => once(() => fs.readFile(__filename, ignore)),
  firstBlockingCall: () => once(() => fs.readFileSync(__filename)),
  firstZlib: () => once(() => zlib.gzip('a', ignore)),
  firstLookup: () => once(() => dns.lookup('localhost', ignore)),
  submit: () => warm(() => fs.stat('.', ignore), 1000),
  trip: () => chained((next) => fs.stat('.', next)),
  lookup: () => chained((next) => dns.lookup('localhost', next), 1000),

  systemCall: () => warm(() => fs.accessSync('.'), 1000),
  diskChange: () => warm(() => (fs.mkdirSync('a'), fs.rmdirSync('a')), 100) / 2,
  fsync() {
    const fd = fs.openSync('a', 'w');
    return warm(() => (fs.writeSync(fd, 'a'), fs.fsyncSync(fd)));
  },
  fileBytes() {
    fs.writeFileSync('a', Buffer.alloc(8 * MIB, 1));
    return warm(() => fs.readFileSync('a')) / 8;
  },

  cryptoCall: () => warm(() => crypto.createHash('sha256').update('a').digest(), 1000),
  random: () => warm(() => crypto.randomBytes(MIB)),
  pbkdf2: (digest) => warm(() => crypto.pbkdf2Sync('a', 'b', 20000, 8, digest), 3) * 5,
  hash(digest) {
    const bytes = Buffer.alloc(MIB, 1);
    return warm(() => crypto.hash(digest, bytes));
  },
  scrypt: () => warm(() => crypto.scryptSync('a', 'b', 64), 3),
  rsa: (bits) => warm(() => crypto.generateKeyPairSync('rsa', { modulusLength: Number(bits) }), 3),
  curve: () => warm(() => crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' }), 50),

  async firstListen() {
    const server = require('node:http').createServer().unref();
    const start = now();
    await until(server.listen(0, '127.0.0.1'), 'listening');
    return now() - start;
  },
  firstRequest: () => serving(ask),
  request: async () => (await serving((url) => chained((next) => ask(url).then(next), 100))) / 100,
  firstFetch: () => serving(async (url) => (await fetch(url)).text()),
  fork: async () => (await forking())[0],
  processStart: async () => (await forking())[1],

  zlibCall: () => warm(() => zlib.gzipSync('a'), 200),
  gzip: (level) => perMib((text) => zlib.gzipSync(text, { level: Number(level) })),
  gzipZeros: () => warm(() => zlib.gzipSync(Buffer.alloc(MIB))),
  brotli(quality) {
    const text = records().text.slice(0, MIB / 4);
    const params = { [zlib.constants.BROTLI_PARAM_QUALITY]: Number(quality) };
    return warm(() => zlib.brotliCompressSync(text, { params }), 2) * 4;
  },
  gunzip() {
    const packed = zlib.gzipSync(records().text);
    return perMib(() => zlib.gunzipSync(packed));
  },
};

const [probe, argument] = process.argv.slice(2);
Promise.resolve(probes[probe](argument)).then((nanoseconds) => fs.writeSync(1, `\n${nanoseconds}`));
