// How a thread ends: exit codes, uncaught errors and unhandled rejections.
import { validateInteger } from '../core/codes.js';
import { placeOf } from '../core/errors.js';
import { call, send } from '../core/host.js';
import { reportRejectionsTo } from '../core/promises.js';
import { commands, guarded, handleUncaughtWith, uncaught } from '../core/tasks.js';
import { mainIsUnsettled } from './esm.js';
import { inspect } from './inspect.js';
import process from './process.js';
import { print } from './stdio.js';
import { Immediate } from './timers.js';

let exitCode;
let exiting = false;
let isWorker = false;
let reportFatal = (error) => print('stderr', `${typeof error === 'string' ? error : inspect(error)}\n\nNode.js v24.16.0\n`);

/** A worker hands its fatal error to its parent instead of printing it. */
export function reportFatalErrorsWith(report) {
  reportFatal = report;
  isWorker = true;
}

Object.defineProperty(process, 'exitCode', {
  enumerable: true,
  get: () => exitCode,
  set(given) {
    const code = typeof given === 'string' && given !== '' && !Number.isNaN(+given) ? +given : (given ?? undefined);
    if (code !== undefined) validateInteger(code, 'code');
    exitCode = code === undefined ? code : code | 0;
  },
});

function emitExit(code) {
  if (exiting) return;
  exiting = true;
  process.emit('exit', code);
}

process.exit = function exit(code) {
  if (code !== undefined) process.exitCode = code;
  emitExit(exitCode ?? 0);
  call('exit', exitCode ?? 0);
};

commands.beforeExit = () => guarded(() => process.emit('beforeExit', exitCode ?? 0), []);
commands.exit = () => {
  if (exitCode === undefined && mainIsUnsettled()) {
    print('stderr', 'Warning: Detected unsettled top-level await\n');
    exitCode = 13;
  }
  return guarded(emitExit, [exitCode ?? 0]);
};
commands.exitCode = () => exitCode ?? 0;

function trace(error, fatal) {
  let [name, message] = ['Uncaught', ''];
  try {
    [name, message] = Error.isError(error) ? [`${error.name}`, `${error.message}`] : [name, inspect(error)];
  } catch {
    // An error whose getters throw is still an error.
  }
  send('threw', name.slice(0, 200), message.slice(0, 2000), fatal, placeOf(error));
}

function die(error, code) {
  try {
    reportFatal(error);
  } finally {
    call('exit', code);
  }
}

handleUncaughtWith((error, origin) => {
  const handled = process.listenerCount('uncaughtException') > 0;
  trace(error, !handled);
  try {
    process.emit('uncaughtExceptionMonitor', error, origin);
    process.emit('uncaughtException', error, origin);
  } catch (second) {
    trace(second, true);
    die(second, isWorker ? 1 : 7);
  }
  if (handled) {
    // So that the loop turns once more, and runs the ticks that the throw left behind.
    new Immediate('uncaughtException', () => {});
    return;
  }
  try {
    if (!exiting) emitExit((exitCode = 1));
  } catch {
    // The first error is the one to report.
  }
  die(error, exitCode ?? 1);
});

reportRejectionsTo({
  unhandled(reason, promise) {
    if (process.listenerCount('unhandledRejection')) {
      trace(reason, false);
      process.emit('unhandledRejection', reason, promise);
    } else {
      uncaught(Error.isError(reason) || Object.hasOwn(Object(reason), 'stack') ? reason : wrap(reason), 'unhandledRejection');
    }
  },
  handledLate(promise) {
    if (process.emit('rejectionHandled', promise)) return;
    process.emitWarning('Promise rejection was handled asynchronously (rejection id: 1)', 'PromiseRejectionHandledWarning');
  },
});

function wrap(reason) {
  const shown = Object(reason) === reason ? `#<${reason.constructor?.name ?? 'Object'}>` : String(reason);
  const error = new Error(
    'This error originated either by throwing inside of an async function without a catch block, or by rejecting a ' +
      `promise which was not handled with .catch(). The promise rejected with the reason "${shown}".`,
  );
  return Object.assign(error, { code: 'ERR_UNHANDLED_REJECTION', name: 'UnhandledPromiseRejection' });
}
