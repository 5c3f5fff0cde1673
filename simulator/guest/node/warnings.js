// process.emitWarning, apart from the process object, which needs some of the modules that warn.
import { invalidArgType, validateString } from '../core/codes.js';
import { queueTick } from './ticks.js';

let process;

export function emitWarningsOn(emitter) {
  process = emitter;
}

export function emitWarning(warning, type, code) {
  let detail;
  if (typeof type === 'object' && type && !Array.isArray(type)) ({ type, code, detail } = type);
  if (typeof type === 'function') [type, code] = [];
  if (typeof code === 'function') code = undefined;
  if (type !== undefined) validateString(type, 'type');
  if (code !== undefined) validateString(code, 'code');
  if (typeof warning === 'string') {
    warning = Object.assign(new Error(warning), { name: type || 'Warning' });
    if (code !== undefined) warning.code = code;
    if (typeof detail === 'string') warning.detail = detail;
  } else if (!(warning instanceof Error)) {
    throw invalidArgType('warning', ['Error', 'string'], warning);
  }
  const deprecation = warning.name === 'DeprecationWarning';
  if (deprecation && process.noDeprecation) return;
  queueTick('process.emitWarning', () => {
    if (deprecation && process.throwDeprecation) throw warning;
    process.emit('warning', warning);
  });
}

const given = new Set();

export function warnOnce(message, type, code) {
  if (given.has(code ?? message)) return;
  given.add(code ?? message);
  emitWarning(message, type, code);
}

/** The warning that an emitter or a target has more listeners than its limit. */
export function warnOfLeak(message, details) {
  const warning = new Error(message);
  emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning' }, details));
}
