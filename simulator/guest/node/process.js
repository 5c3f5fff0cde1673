// The process object.
import { env } from './env.js';
import { EventEmitter } from './event_emitter.js';
import { print } from './stdio.js';
import { nextTick } from './ticks.js';
import { emitWarning, emitWarningsOn } from './warnings.js';

const process = Object.assign(new EventEmitter(), {
  env,
  nextTick,
  argv: ['/usr/bin/node'],
  cwd: () => '/app',
  stdout: { write: (text) => print('stdout', `${text}`) },
  stderr: { write: (text) => print('stderr', `${text}`) },
  emitWarning,
});
emitWarningsOn(process);

export default process;
