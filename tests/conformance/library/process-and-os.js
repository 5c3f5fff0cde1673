const attempt = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
const os = require('node:os');
console.log(process.platform, process.version, process.versions.node, process.argv.length, typeof process.pid, process.execArgv);
console.log(Object.keys(process.memoryUsage()), Object.keys(process.cpuUsage()), process.cwd() === __dirname, process.constructor.name);
console.log(os.cpus().length > 0, os.availableParallelism() > 0, JSON.stringify(os.EOL), os.type(), os.totalmem() > os.freemem());
const [start, big, cpu] = [process.hrtime(), process.hrtime.bigint(), process.cpuUsage()];
process.on('SIGINT', () => console.log('never'));
process.on('warning', (w) => console.log(w.name, w.message, w.code, w.detail));
process.emitWarning('plain');
process.emitWarning('coded', 'Custom', 'C1');
process.emitWarning('detailed', { code: 'C2', detail: 'more' });
attempt(() => process.emitWarning(1));
attempt(() => process.hrtime(1));
attempt(() => process.stdout.write(1));
setTimeout(() => {
  const [seconds, nanoseconds] = process.hrtime(start);
  console.log(seconds, nanoseconds > 2.9e8, process.hrtime.bigint() - big > 290_000_000n, process.uptime() > 0.29);
  console.log('waiting costs no CPU', process.cpuUsage(cpu).user < 150_000);
}, 300);
