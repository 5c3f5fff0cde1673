// child_process.fork, and how a forked process begins. See node/child_process.py.
import { validateString } from '../core/codes.js';
import { call, send } from '../core/host.js';
import { here, unsupported } from '../core/stack.js';
import { hold } from '../core/tasks.js';
import { builtin } from './builtins.js';
import { env } from './env.js';
import { EventEmitter } from './events.js';
import { openChannel } from './ipc.js';
import { runMain } from './module.js';
import path from './path.js';
import process from './process.js';
import { sendSignal } from './signals.js';
import { queueTick } from './ticks.js';
import { fileURLToPath, isURL } from './url.js';

class ChildProcess extends EventEmitter {
  #handle;
  #running = true;
  /** `close` waits for both the exit and the end of the channel. */
  #open = 2;
  exitCode = null;
  signalCode = null;
  killed = false;
  stdin = null;
  stdout = null;
  stderr = null;

  constructor(file, argv, variables) {
    super();
    this.#handle = hold((_, code, signal) => {
      [this.#running, this.exitCode, this.signalCode] = [false, code, signal];
      this.emit('exit', code, signal);
      this.#closeOne();
    });
    const [pid, ticket] = call(
      'child.fork',
      this.#handle,
      `${file}`,
      `${JSON.stringify([file, argv, variables])}`,
      here(),
    );
    this.pid = pid;
    openChannel(this, ticket, () => this.#closeOne());
    queueTick('child_process.fork', () => this.emit('spawn'));
  }

  #closeOne() {
    if (!--this.#open) this.emit('close', this.exitCode, this.signalCode);
  }

  kill(signal) {
    if (!this.#running) return false;
    sendSignal(this.pid, signal);
    return (this.killed = true);
  }

  ref() {
    send('handle.ref', this.#handle, true);
  }

  unref() {
    send('handle.ref', this.#handle, false);
  }
}

export function fork(given, ...rest) {
  const file = isURL(given) ? fileURLToPath(given) : given;
  const [argv, options] = Array.isArray(rest[0]) ? rest : [[], rest[0] ?? rest[1]];
  validateString(file, 'modulePath');
  if (options?.silent || [options?.stdio].flat().includes('pipe')) unsupported("piping a child process's output");
  if (options?.serialization === 'advanced') unsupported('advanced serialization');
  for (const name of ['cwd', 'signal', 'timeout']) if (options?.[name]) unsupported(`the option ${name} of fork`);
  const variables = Object.entries(options?.env ?? env).filter(([, value]) => value !== undefined);
  return new ChildProcess(
    path.resolve(file),
    argv.map(String),
    variables.map(([name, value]) => [name, `${value}`]),
  );
}

/** The channel keeps a child alive only while it listens to it. */
function refWhileListening(channel) {
  const events = ['message', 'disconnect'];
  channel.unref();
  process.on('newListener', (event) => events.includes(event) && channel.ref());
  process.on('removeListener', (event) => {
    if (events.includes(event) && !events.some((one) => process.listenerCount(one))) channel.unref();
  });
}

export function runAsChild(pid, ppid, ticket, settings) {
  const [file, argv, variables] = JSON.parse(settings);
  for (const [name, value] of variables) env[name] = value;
  Object.assign(process, { pid, ppid });
  process.argv.push(file, ...argv);
  refWhileListening(openChannel(process, ticket));
  if (env.NODE_UNIQUE_ID) builtin('cluster');
  return runMain(file);
}

export default { ChildProcess, fork };
