"""How long it takes to stop programs that would not stop by themselves."""

import simulator
from benchmarks.measure import cpu_ms, show
from simulator import Program

RUNAWAYS = {
    "endless loop": "let n = 0; while (n >= 0) n = (n + 1) % 7;",
    "endless ticks": "(function again() { process.nextTick(again); })();",
    "endless promises": "(function again() { Promise.resolve().then(again); })();",
    "endless awaits": "(async () => { for (;;) await null; })();",
    "endless immediates": "(function again() { setImmediate(again); })();",
    "endless interval": "setInterval(() => {}, 1);",
    "timer flood": "for (let i = 0; ; i++) setTimeout(() => {}, i);",
    "clock reads": "for (;;) Date.now();",
    "runaway recursion": "const down = () => 1 + down(); down();",
    "caught recursion": "function down() { try { down(); } finally { down(); } } down();",
    "object flood": "const all = []; for (;;) all.push({ n: all.length });",
    "buffer flood": "const all = []; for (;;) all.push(new Uint8Array(1e6));",
    "output flood": "for (;;) console.log('x');",
    "object output flood": "for (;;) console.log({ a: [1] });",
    "error flood": "for (;;) try { null.x; } catch {}",
    "backtracking": "/^(a+)+$/.test('a'.repeat(50) + 'b');",
    "endless file reads": "const fs = require('fs'); (function again() { fs.readFile(__filename, again); })();",
    "message flood": "const { port1 } = new MessageChannel(); for (;;) port1.postMessage(1);",
    "endless ping-pong": """const { port1, port2 } = new MessageChannel();
        port2.on('message', () => port1.postMessage(1)); port1.postMessage(1);""",
    "connection flood": "const net = require('net'); net.createServer().listen(80); for (;;) net.connect(80, '::1');",
    "endless echo": """const net = require('net'); net.createServer((socket) => socket.pipe(socket)).listen(80);
        const client = net.connect(80); client.pipe(client).write('x');""",
    "endless fetches": """require('http').createServer((request, response) => response.end()).listen(80);
        (async () => { for (;;) await fetch('http://localhost'); })();""",
    "endless forks": """const cluster = require('cluster');
        if (cluster.isPrimary) cluster.on('exit', () => cluster.fork()).fork(); else process.exit();""",
    "endless workers": """const { Worker } = require('worker_threads');
        (function again() { new Worker('', { eval: true }).on('exit', again); })();""",
}


def stop(name: str) -> list[str]:
    runs: list[simulator.Run] = []
    cpu = cpu_ms(lambda: runs.append(simulator.simulate(Program({"main.js": RUNAWAYS[name]}))))
    stopped, crash = runs[0].stopped, runs[0].crash
    return [name, f"{cpu:,.0f}", stopped.reason if stopped else crash.name if crash else "ran to its end"]


def main() -> None:
    simulator.warm_up()
    show("CPU in ms until a runaway program is stopped", ["Program", "CPU", "Ended by"], map(stop, RUNAWAYS))
