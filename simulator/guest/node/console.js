// console. Like Node's, it looks up its stream's `write` each time, so a program can replace that.
import { nodeError, validateArray } from '../core/codes.js';
import { nanoseconds } from './clock.js';
import { drawTable } from './console_table.js';
import { formatWithOptions, inspect } from './inspect.js';
import process from './process.js';
import { emitWarning } from './warnings.js';

const { floor } = Math;
const { captureStackTrace } = Error;

function duration(milliseconds) {
  if (milliseconds < 1000) return `${+milliseconds.toFixed(3)}ms`;
  if (milliseconds < 60000) return `${(milliseconds / 1000).toFixed(3)}s`;
  const [hours, minutes] = [floor(milliseconds / 3600000), floor(milliseconds / 60000) % 60];
  const seconds = ((milliseconds % 60000) / 1000).toFixed(3).padStart(6, '0');
  return hours
    ? `${hours}:${`${minutes}`.padStart(2, '0')}:${seconds} (h:mm:ss.mmm)`
    : `${minutes}:${seconds} (m:ss.mmm)`;
}

function methods({ stdout, stderr = stdout, groupIndentation = 2, inspectOptions = {} }) {
  const [counts, starts] = [new Map(), new Map()];
  let indent = '';

  function format(values) {
    let line = '';
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      const plain =
        typeof value === 'string' ? i > 0 || !value.includes('%') : typeof value === 'number' && value !== 0;
      if (!plain) return formatWithOptions(inspectOptions, ...values);
      line += i ? ` ${value}` : value;
    }
    return line;
  }

  function write(stream, text) {
    stream.write(`${indent}${indent ? text.replaceAll('\n', `\n${indent}`) : text}\n`);
  }

  function report(method, label, values) {
    if (starts.has(label)) self.log('%s: %s', label, duration((nanoseconds() - starts.get(label)) / 1e6), ...values);
    else emitWarning(`No such label '${label}' for console.${method}()`);
  }

  function group(...values) {
    if (values.length) self.log(...values);
    indent += ' '.repeat(groupIndentation);
  }

  const self = {
    log: (...values) => write(stdout, format(values)),
    info: (...values) => write(stdout, format(values)),
    debug: (...values) => write(stdout, format(values)),
    warn: (...values) => write(stderr, format(values)),
    error: (...values) => write(stderr, format(values)),
    dir: (value, options) => write(stdout, inspect(value, { customInspect: false, ...inspectOptions, ...options })),
    time(label = 'default') {
      if (starts.has(`${label}`)) emitWarning(`Label '${label}' already exists for console.time()`);
      else starts.set(`${label}`, nanoseconds());
    },
    timeEnd(label = 'default') {
      report('timeEnd', `${label}`, []);
      starts.delete(`${label}`);
    },
    timeLog: (label = 'default', ...values) => report('timeLog', `${label}`, values),
    trace(...values) {
      const trace = { name: 'Trace', message: format(values) };
      captureStackTrace(trace);
      self.error(trace.stack);
    },
    assert(condition, ...values) {
      if (condition) return;
      if (typeof values[0] === 'string') self.warn(`Assertion failed: ${values[0]}`, ...values.slice(1));
      else self.warn('Assertion failed', ...values);
    },
    clear() {}, // it clears only a terminal
    count(label = 'default') {
      counts.set(`${label}`, (counts.get(`${label}`) ?? 0) + 1);
      self.log(`${label}: ${counts.get(`${label}`)}`);
    },
    countReset(label = 'default') {
      if (!counts.delete(`${label}`)) emitWarning(`Count for '${label}' does not exist`);
    },
    group,
    groupEnd() {
      indent = indent.slice(groupIndentation);
    },
    table(data, columns) {
      if (columns !== undefined) validateArray(columns, 'properties');
      self.log(typeof data === 'object' && data ? drawTable(data, columns) : data);
    },
    dirxml: (...values) => write(stdout, format(values)),
    groupCollapsed: group,
  };
  return self;
}

function Console(first, stderr) {
  const options = typeof first?.write === 'function' ? { stdout: first, stderr } : first;
  if (typeof options?.stdout?.write !== 'function') {
    throw nodeError(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', 'Console expects a writable stream instance for stdout');
  }
  return Object.setPrototypeOf(methods(options), (new.target ?? Console).prototype);
}

// These three speak only to a debugger.
const console = Object.assign(methods(process), { Console, profile() {}, profileEnd() {}, timeStamp() {} });

export default Object.defineProperty(console, Symbol.toStringTag, { value: 'console', configurable: true });
