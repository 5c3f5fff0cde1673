// The process object.
import { EventEmitter } from 'unenv/node/events';
import { env } from './env.js';
import { print } from './stdio.js';
import { nextTick } from './ticks.js';

const process = Object.assign(new EventEmitter(), {
  env,
  nextTick,
  argv: ['/usr/bin/node'],
  cwd: () => '/app',
  stdout: { write: (text) => print('stdout', `${text}`) },
  stderr: { write: (text) => print('stderr', `${text}`) },
  emitWarning(message, name = 'Warning') {
    nextTick(() => process.emit('warning', Object.assign(new Error(message), { name })));
  },
});

export default process;
