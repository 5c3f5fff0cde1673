// node:os: a Linux machine with as many cores as the run has.
import { call } from '../core/host.js';
import process, { BOOTED } from './process.js';

const GIB = 2 ** 30;
const core = () => ({
  model: 'Looplab virtual core',
  speed: 3000,
  times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 },
});

export default {
  arch: () => process.arch,
  availableParallelism: () => call('cores'),
  cpus: () => Array.from({ length: call('cores') }, core),
  endianness: () => 'LE',
  freemem: () => 8 * GIB - process.memoryUsage.rss(),
  homedir: () => '/home/student',
  hostname: () => 'looplab',
  machine: () => 'x86_64',
  platform: () => process.platform,
  tmpdir: () => '/tmp',
  totalmem: () => 8 * GIB,
  type: () => 'Linux',
  uptime: () => BOOTED + Math.floor(process.uptime() * 100) / 100,
  EOL: '\n',
  devNull: '/dev/null',
};
