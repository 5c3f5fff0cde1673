"""Answers that try to hold a worker's time or memory, each by another route. Run this module to measure them."""

from tests.capped import capped
from tests.grader.builders import coding, submit

PRELUDE = """const fs = require('fs'), crypto = require('crypto'), zlib = require('zlib'), net = require('net');
const { Worker } = require('worker_threads');
const inWorkers = (n, code) => { while (n--) new Worker(`${code}; setTimeout(() => {}, 1e6)`, { eval: true }); };
const load = (text) => { fs.writeFileSync('made.js', text); delete require.cache['/app/made.js']; require('./made'); };
const named = (name, action) => Object.defineProperty(() => [action()], 'name', { value: name })();
"""

HOGS = {
    # Timers and queues
    "timers": "for (let i = 0; ; i++) setTimeout(() => {}, i);",
    "intervals": "for (let i = 1; i < 2000; i++) setInterval(() => console.log(i), i);",
    "delay monitors": """for (let i = 0; i < 9000; i++) require('perf_hooks').monitorEventLoopDelay().enable();
        (function again() { setImmediate(again); })();""",
    "waiters": """const cell = new Int32Array(new SharedArrayBuffer(8));
        for (let i = 0; i < 7000; i++) Atomics.waitAsync(cell, 0, 0, 1e4 - i);
        for (;;) Atomics.notify(cell, 0, 0);""",
    # Workers
    "workers that fill memory": "inWorkers(64, 'kept = Array.from({ length: 99 }, () => new ArrayBuffer(1e6))')",
    "workers that fill their first heap": "inWorkers(55, 'globalThis.kept = new ArrayBuffer(7e6)')",
    "workers that fill their stacks": """inWorkers(40, `try { new RegExp('('.repeat(1e5)); } catch {}
        try { JSON.parse('['.repeat(1e5)); } catch {} globalThis.kept = new ArrayBuffer(7e6)`)""",
    "workers that start workers": "for (;;) new Worker(__filename);",
    "forks": "for (let i = 0; i < 2; i++) require('child_process').fork(__filename);",
    "a large environment": "for (let i = 0; i < 5000; i++) process.env[i] = i; for (;;) Object.keys(process.env);",
    "atomics": """const cell = new Int32Array(new SharedArrayBuffer(4)); inWorkers(1, '');
        for (let i = 0; i >= 0; i ^= 1) Atomics.add(cell, 0, 1);""",
    # Clones
    "clones": "const big = new ArrayBuffer(15e7); for (;;) structuredClone(big);",
    "workerData": "const big = new ArrayBuffer(9e7); for (;;) new Worker('', { eval: true, workerData: big });",
    "unfinished clones": """const big = new ArrayBuffer(9e7);
        for (;;) try { structuredClone([big, () => {}]); } catch {}""",
    "broadcasts": """const all = Array.from({ length: 500 }, () => new BroadcastChannel('a'));
        for (;;) all[0].postMessage(0);""",
    "broadcasts of bytes": """const all = Array.from({ length: 99 }, () => new BroadcastChannel('a'));
        for (const one of all) one.onmessage = () => one.postMessage(new ArrayBuffer(1e6));
        all[0].postMessage(0);""",
    # Hashing and compression
    "hashes": "const big = Buffer.alloc(15e7); for (;;) crypto.hash('sha3-512', big);",
    "keys": "for (let i = 0; ; i++) console.log(crypto.pbkdf2Sync('a', `${i}`, 1e5, 8, 'sha512')[0]);",
    "scrypt": """globalThis.kept = new ArrayBuffer(18e7);
        console.log(crypto.scryptSync('a', 'b', 8, { N: 2 ** 17, r: 12, maxmem: 1e9 }));""",
    "random bytes": "for (;;) crypto.randomBytes(9e7, (error, bytes) => console.log(bytes[0]));",
    "data that looks easy to pack": """const data = Buffer.from(crypto.randomBytes(8 << 20).toString('hex'));
        for (let at = 0; at < data.length; at += data.length / 16) data.fill(0, at, at + 1024);
        zlib.brotliCompressSync(data);""",
    "a pool trip for each few bytes": "zlib.gunzip(zlib.gzipSync(Buffer.alloc(3e7)), { chunkSize: 64 }, () => {});",
    "open packers": "for (;;) zlib.createBrotliCompress({ params: { 1: 9, 2: 24 } }).end(Buffer.alloc(4e6));",
    "a crowded pool": """process.env.UV_THREADPOOL_SIZE = 1024;
        for (let i = 0; i < 3000; i++) crypto.pbkdf2('a', 'b', 1e5 + i, 8, 'sha1', () => {});""",
    # Output and the trace
    "output": "for (;;) console.log('x');",
    "empty lines": "console.log('\\n'.repeat(1e6));",
    "one line in pieces": "process.stdout.write('x'.repeat(9e5)); for (;;) process.stdout.write('x');",
    "output through a descriptor": "const big = Buffer.alloc(9e7); for (;;) fs.write(1, big, () => {});",
    "long function names": "for (let i = 0; ; i++) named(`${i}`.padEnd(1e6), () => setImmediate(() => {}));",
    "function names that look like frames": "named('at '.repeat(1e5), () => console.log(1));",
    # Files and modules
    "a large file": "fs.writeFileSync('a', ''); fs.truncateSync('a', 19e7); fs.copyFileSync('a', 'b');",
    "large reads": "fs.writeFileSync('a', ''); fs.truncateSync('a', 9e7); for (;;) fs.readFile('a', () => {});",
    "long paths": "const path = 'a/'.repeat(1e6); for (;;) fs.stat(path, () => {});",
    "deep folders": """for (let i = 0; ; i++) fs.mkdirSync(`${i}/${'a/'.repeat(2000)}`, { recursive: true });""",
    "a module in a deep folder": "require('module').createRequire('/a'.repeat(1e5))('absent');",
    "a large manifest": """fs.writeFileSync('package.json', `[${'[],'.repeat(1e7)}0]`);
        for (;;) require.resolve('/app');""",
    # Sockets
    "an echo": """net.createServer((socket) => socket.pipe(socket)).listen(80);
        const client = net.connect(80); client.pipe(client).write('x');""",
    "connections": "net.createServer().listen(80); for (;;) net.connect(80, '::1');",
    "unread bytes": "net.createServer().listen(80); for (;;) net.connect(80, '::1').write(Buffer.alloc(3e6));",
    # The engine
    "backtracking": "/^(a+)+$/.test('a'.repeat(50) + 'b');",
    "big numbers": "for (let n = 3n; ; n = (n * n) % 7n ** 99999n) n.toString();",
    "one huge allocation": "globalThis.kept = new Uint8Array(28e7).fill(1); structuredClone(kept);",
    "doubling text": "for (let text = 'x'; ; text += text) text.indexOf('y');",
    # The pass over the source
    "nested brackets": "['['.repeat(6e4) + ']'.repeat(6e4)].forEach(load);",
    "nested awaits": "load(`async () => ${'await '.repeat(2e4)}0`);",
    "nested loops": "load(`${'while (a) '.repeat(1e4)};`);",
    "long tests": "for (let i = 0; ; i++) load(`if (${i} < 0) while (${'Date.now()<a&&'.repeat(130)}a);`);",
    "nested arrows": "load(`${'a=>'.repeat(3e4)}0`);",
    "a long sum of clock reads": "load(`${'Date.now()<'.repeat(1e4)}0`);",
    "many clocks": """load(Array.from({ length: 9000 },
        (_, i) => `function f${i}(){while(Date.now()<f${i}());}`).join(''));""",
    "many recursions": "load('function f(n){return f(n)+f(n)}'.repeat(2e4));",
    "broken source": "load('( [ { ` ${ / a : ? '.repeat(4e4));",
    "unclosed comments": "load('/* '.repeat(2e5));",
    "huge source": "load('0;'.repeat(4e5));",
    "many sources": "for (let i = 0; ; i++) load(`//${i}\\n${'0;'.repeat(3e4)}`);",
    "false marks": "load(`'${'/*«'.repeat(5e4)}'; ({}).absent();`);",
    "an error among nested calls": "load(`const f = 0; ${'f('.repeat(2000)}${')'.repeat(2000)}`);",
    "an error among patterns": "load(`${'{'.repeat(900)}${'var [] = [];'.repeat(9000)}var [a] = 0${'}'.repeat(900)}`);",
    "exports": "fs.writeFileSync('a.cjs', `module.exports = {a${' '.repeat(2e5)}: 1}`); import('./a.cjs');",
    "an unread key in nested text": """eval(`crypto.pbkdf2('a', 'b', 1, 1, 'sha1',
        (error, key) => ${'('.repeat(1000)}${'key,'.repeat(5000)}0${')'.repeat(1000)})`);""",
}

#: These only repeat one step until the allowance is gone, so a small one tests them as well.
REPETITIVE = {
    *("timers", "intervals", "delay monitors", "waiters", "forks", "a large environment", "atomics", "broadcasts"),
    *("keys", "a crowded pool", "output", "one line in pieces", "long function names", "long paths", "an echo"),
    *("connections", "backtracking", "big numbers", "doubling text", "long tests", "many sources"),
    *("large reads", "unfinished clones", "random bytes", "a pool trip for each few bytes"),
}

CHECKS = "checks: [same: output, same: work, max_loop_block_ms: 50, max_total_ms: 50, max_pool_wait_ms: 5]"


def grade_between_others(sources, scenarios=1):
    """The statuses of these answers, and whether an honest one gets the same verdict before and after."""
    exercise = coding("console.log('done');", f"{CHECKS}\nscenarios: {[{'name': n} for n in range(scenarios)]}")
    before = submit(exercise, "console.log('done');")
    statuses = [submit(exercise, source).status for source in sources]
    return statuses, before.score == 1 and submit(exercise, "console.log('done');") == before


if __name__ == "__main__":
    for name, source in {"an honest answer": "console.log('done');", **HOGS}.items():
        used = capped(grade_between_others, [PRELUDE + source])
        print(f"{name:40}{used.cpu_seconds:5.1f} s{used.peak_mb:5} MB")
