// The process object. lifecycle.js adds `exit` and `exitCode`.
import { outOfRange, validateArray, validateString } from '../core/codes.js';
import { call } from '../core/host.js';
import { proxyTarget } from '../core/natives.js';
import { builtin } from './builtins.js';
import { nanoseconds, START_UP } from './clock.js';
import { env } from './env.js';
import { EventEmitter } from './event_emitter.js';
import { inspect } from './inspect.js';
import { CWD } from './path.js';
import { stderr, stdin, stdout } from './standard_streams.js';
import { nextTick } from './ticks.js';
import { emitWarning, emitWarningsOn } from './warnings.js';

const { floor } = Math;
const MIB = 2 ** 20;
const PID = 4242;

/** How long the machine had been up when the process began, in seconds. */
export const BOOTED = 3600;

function hrtime(since) {
  const now = floor(nanoseconds());
  if (since === undefined) return [BOOTED + floor(now / 1e9), now % 1e9];
  validateArray(since, 'time');
  if (since.length !== 2) throw outOfRange('time', 2, since.length);
  const elapsed = now - (since[0] - BOOTED) * 1e9 - since[1];
  return [floor(elapsed / 1e9), elapsed - floor(elapsed / 1e9) * 1e9];
}
hrtime.bigint = () => BigInt(BOOTED * 1e9) + BigInt(floor(nanoseconds()));

/** What an idle Node has, plus what the run has grown by. */
function memoryUsage() {
  const grown = call('process.memory');
  return {
    rss: 40 * MIB + grown,
    heapTotal: 6 * MIB + grown,
    heapUsed: 4 * MIB + grown,
    external: MIB,
    arrayBuffers: 10240,
  };
}
memoryUsage.rss = () => memoryUsage().rss;

const process = Object.assign(new { process: class extends EventEmitter {} }.process(), {
  title: 'node',
  version: 'v24.16.0',
  versions: { node: '24.16.0', modules: '137', napi: '10', uv: '1.52.1', v8: '13.6.233.17-node.49' },
  arch: 'x64',
  platform: 'linux',
  release: { name: 'node', lts: 'Krypton' },
  pid: PID,
  ppid: PID - 1,
  argv: ['/usr/bin/node'],
  argv0: 'node',
  execArgv: [],
  execPath: '/usr/bin/node',
  env,
  stdin,
  stdout,
  stderr,
  nextTick,
  emitWarning,
  hrtime,
  memoryUsage,
  cwd: () => CWD,
  uptime: () => nanoseconds() / 1e9,
  cpuUsage: (since) => ({ user: floor((START_UP + call('process.cpu')) / 1000) - (since?.user ?? 0), system: 0 }),
  getBuiltinModule(id) {
    validateString(id, 'id');
    return builtin(id);
  },
});
Object.defineProperty(process, Symbol.toStringTag, { value: 'process', writable: true });

// `inspect` looks past a proxy, at its target.
Object.defineProperty(proxyTarget(env), inspect.custom, { value: () => ({ ...env }), configurable: true });

let hinted = false;

process.on('warning', function onWarning(warning) {
  if (!(warning instanceof Error)) return;
  const flag = warning.name === 'DeprecationWarning' ? '--trace-deprecation' : '--trace-warnings';
  const detail = typeof warning.detail === 'string' ? `${warning.detail}\n` : '';
  const hint = hinted ? '' : `(Use \`node ${flag} ...\` to show where the warning was created)\n`;
  hinted = true;
  stderr.write(`(node:${process.pid}) ${warning.code ? `[${warning.code}] ` : ''}${warning}\n${detail}${hint}`);
});
emitWarningsOn(process);

export default process;
