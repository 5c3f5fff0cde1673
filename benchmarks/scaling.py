"""Ten times the work should take ten times the CPU, and heavy work should take hardly any."""

import simulator
from benchmarks.measure import cpu_ms, show
from simulator import Program, Request, spans

_WORKER = "const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');"

GROWING = {
    "timers": "for (let i = 0; i < N; i++) setTimeout(() => {}, i % 500);",
    "ticks": "let n = N; (function again() { if (n--) process.nextTick(again); })();",
    "awaits": "(async () => { for (let i = 0; i < N; i++) await i; })();",
    "pool jobs": "for (let i = 0; i < N; i++) require('fs').stat('.', () => {});",
    "messages": f"""{_WORKER}
        if (isMainThread) new Worker(__filename).on('message', () => {{}});
        else for (let i = 0; i < N; i++) parentPort.postMessage({{ i }});""",
}

_COUNTER = f"""{_WORKER}
    if (isMainThread) {{
      const cell = new Int32Array(new SharedArrayBuffer(4));
      for (let i = 0; i < 4; i++) new Worker(__filename, {{ workerData: cell }});
      process.on('exit', () => console.log(cell[0]));
    }} else for (let i = 0; i < 1e6; i++) STEP;"""

HEAVY = {
    "fib(45)": "const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2)); console.log(fib(45));",
    "10 s spin on the clock": "const end = Date.now() + 10000; while (Date.now() < end);",
    "empty loop to 1e9": "for (let i = 0; i < 1e9; i++);",
    "4 workers x 1e6 Atomics.add": _COUNTER.replace("STEP", "Atomics.add(workerData, 0, 1)"),
    "4 workers x 1e6 plain ++": _COUNTER.replace("STEP", "workerData[0]++"),
}


_APP = """const app = require('express')();
    app.get('/report', async (request, response) => response.json({ value: await REPORT }));
    app.get('/health', (request, response) => response.send('ok'));
    app.listen(3000);"""
_TASK = "const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2)); module.exports = (n) => fib(n);"
_BLOCKING = _APP.replace("REPORT", "require('./task.js')(45)")
_POOL = "const pool = new (require('piscina'))({ filename: `${__dirname}/task.js` });"
_CLUSTER = "const cluster = require('cluster'); if (cluster.isPrimary) cluster.fork(), cluster.fork(); else"

#: Each is asked for /report, and a little later for /health.
SERVERS = {
    name: Program({"main.js": source, "task.js": _TASK}, requests=[Request("/report", 200), Request("/health", 300)])
    for name, source in {
        "Express, blocking": _BLOCKING,
        "Express with Piscina": _POOL + _APP.replace("REPORT", "pool.run(45)"),
        "Express in a cluster of 2": f"{_CLUSTER} {{ {_BLOCKING} }}",
    }.items()
}


def served(name: str) -> list[str]:
    cpu = cpu_ms(lambda: simulator.simulate(SERVERS[name]), 3)
    exchanges = spans.exchanges(simulator.simulate(SERVERS[name]).trace)
    return [name, *(f"{each.latency / 1e6:,.1f}" if each.latency else "no answer" for each in exchanges), f"{cpu:,.0f}"]


def timed(source: str, repeats: int) -> tuple[float, simulator.Run]:
    runs: list[simulator.Run] = []
    cpu = cpu_ms(lambda: runs.append(simulator.simulate(Program({"main.js": source}))), repeats)
    if problem := runs[0].stopped or runs[0].crash:
        raise SystemExit(f"A benchmark did not run to its end: {problem}")
    return cpu, runs[0]


def main() -> None:
    simulator.warm_up()
    rows = []
    for name, source in GROWING.items():
        small, large = (timed(f"const N = {size}; {source}", 3)[0] for size in (1000, 10_000))
        rows.append([name, f"{small:.0f}", f"{large:.0f}", f"{large / small:.1f}x"])
    show("CPU in ms as a run grows", ["Run of", "1,000", "10,000", "Ratio"], rows)
    rows = []
    for name, source in HEAVY.items():
        cpu, run = timed(source, 1)
        rows.append([name, f"{run.duration / 1e6:,.0f}", f"{cpu:,.0f}", run.stdout.strip()])
    show("Heavy work, in ms", ["Program", "Virtual time", "CPU", "Printed"], rows)
    show("Servers, in ms", ["Server", "Latency of /report", "Latency of /health", "CPU"], map(served, SERVERS))
