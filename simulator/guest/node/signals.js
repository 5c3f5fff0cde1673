// process.kill, and listening for signals. See node/signals.py.
import { nodeError, validateInt32 } from '../core/codes.js';
import { call, send } from '../core/host.js';
import { here, unsupported } from '../core/stack.js';
import { hold } from '../core/tasks.js';
import process from './process.js';

const NUMBERS = {
  __proto__: null,
  ...{ SIGHUP: 1, SIGINT: 2, SIGQUIT: 3, SIGABRT: 6, SIGKILL: 9, SIGUSR1: 10, SIGUSR2: 12, SIGPIPE: 13, SIGALRM: 14 },
  ...{ SIGTERM: 15, SIGCHLD: 17, SIGCONT: 18, SIGSTOP: 19, SIGTSTP: 20, SIGURG: 23, SIGWINCH: 28 },
};

/** Whether there is such a process. Signal 0 only asks that. */
export function sendSignal(pid, signal = 'SIGTERM') {
  const name = signal === 0 ? null : Object.keys(NUMBERS).find((one) => one === signal || NUMBERS[one] === signal);
  if (name === undefined) throw nodeError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  if (name === 'SIGSTOP' || name === 'SIGTSTP') unsupported(name);
  return call('signal.send', +pid, name, NUMBERS[name] ?? 0, here());
}

process.kill = function kill(pid, signal) {
  validateInt32(pid, 'pid');
  if (sendSignal(pid, signal)) return true;
  throw Object.assign(new Error('kill ESRCH'), { errno: -3, code: 'ESRCH', syscall: 'kill' });
};

const isFirstOrLast = (event) => event in NUMBERS && !process.listenerCount(event);

process.on('newListener', (event) => {
  if (isFirstOrLast(event))
    send(
      'signal.listen',
      event,
      hold(() => process.emit(event, event, NUMBERS[event]), true),
    );
});
process.on('removeListener', (event) => isFirstOrLast(event) && send('signal.listen', event, null));
