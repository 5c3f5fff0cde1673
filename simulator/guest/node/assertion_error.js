// AssertionError, and the messages that it writes when it is given none.
import { validateObject } from '../core/codes.js';
import { showCodeInStack } from '../core/errors.js';
import { diffLines } from './assert_diff.js';
import { inspect } from './inspect.js';

const LEGEND = '+ actual - expected';
const IN_FULL = {
  compact: false,
  customInspect: false,
  depth: 1000,
  maxArrayLength: Infinity,
  sorted: true,
  getters: true,
};
const show = (value) => inspect(value, IN_FULL);
const isObject = (value) => typeof value === 'object' && value !== null;
const clip = (text, limit) => (text.length > limit ? `${text.slice(0, limit - 3)}...` : text);

/** Two errors are shown without their stacks, which always differ. */
function withoutStack(error) {
  const copy = Object.defineProperty({ __proto__: Object.getPrototypeOf(error), ...error }, 'message', {
    value: error.message,
  });
  if (!Object.hasOwn(error, 'cause')) return copy;
  return Object.defineProperty(copy, 'cause', {
    value: error.cause instanceof Error ? withoutStack(error.cause) : error.cause,
  });
}

function compareOneLine(actual, expected, [a, b]) {
  const quotes = 2 * ((typeof actual === 'string') + (typeof expected === 'string'));
  if (a.length + b.length - quotes <= 12 && (actual !== 0 || expected !== 0)) return `\n${a} !== ${b}`;
  const column = a.length + b.length <= 80 ? a.split('').findIndex((character, i) => character !== b[i]) : -1;
  return `${LEGEND}\n\n+ ${a}\n- ${b}${column > 2 ? `\n${' '.repeat(column + 2)}^` : ''}`;
}

function difference(operator, actual, expected, custom) {
  const shown = [show(actual), show(expected)];
  const [a, b] = shown.map((text) => text.split('\n'));
  const objects = isObject(actual) && isObject(expected);
  let heading = `Expected values to be strictly ${operator === 'strictEqual' ? 'equal' : 'deep-equal'}:`;
  if (operator === 'strictEqual' && (objects || (typeof actual === 'function' && typeof expected === 'function'))) {
    heading = 'Expected "actual" to be reference-equal to "expected":';
  }
  if (a.length === 1 && b.length === 1 && !objects)
    return `${custom || heading}\n${compareOneLine(actual, expected, shown)}\n`;
  if (shown[0] === shown[1]) {
    const body = a.length > 50 ? `\n... Skipped lines\n${a.slice(0, 50).join('\n')}\n...}` : `\n${shown[0]}`;
    return `${custom || 'Values have same structure but are not reference-equal:'}\n${body}\n`;
  }
  const { text, skipped } = diffLines(a, b, isObject(actual));
  return `${custom || heading}\n${LEGEND}${skipped ? '\n... Skipped lines' : ''}\n${text}\n`;
}

function unwantedEquality(operator, actual) {
  const claim =
    operator === 'notDeepStrictEqual'
      ? 'not to be strictly deep-equal to'
      : Object(actual) === actual
        ? 'not to be reference-equal to "expected"'
        : 'to be strictly unequal to';
  const lines = show(actual).split('\n');
  if (lines.length === 1) return `Expected "actual" ${claim}:${lines[0].length > 5 ? '\n\n' : ' '}${lines[0]}`;
  return `Expected "actual" ${claim}:\n\n${(lines.length > 50 ? [...lines.slice(0, 46), '...'] : lines).join('\n')}\n`;
}

function explain(operator, actual, expected, custom) {
  if (operator === 'strictEqual' || operator === 'deepStrictEqual')
    return difference(operator, actual, expected, custom);
  if (custom !== undefined) return String(custom);
  if (operator === 'notStrictEqual' || operator === 'notDeepStrictEqual') return unwantedEquality(operator, actual);
  const [a, b] = [show(actual), show(expected)];
  if (operator === 'notDeepEqual' && a === b)
    return clip(`Expected "actual" not to be loosely deep-equal to:\n\n${a}`, 1024);
  if (operator !== 'deepEqual' && operator !== 'notDeepEqual') return `${clip(a, 512)} ${operator} ${clip(b, 512)}`;
  const not = operator === 'deepEqual' ? '' : 'not ';
  const heading = `Expected values ${not}to be loosely deep-equal:`;
  return `${heading}\n\n${clip(a, 512)}\n\nshould ${not}loosely deep-equal\n\n${clip(b, 512)}`;
}

export class AssertionError extends Error {
  constructor(options) {
    validateObject(options, 'options');
    const { operator, actual, expected, diff = 'simple' } = options;
    const custom = options.message ?? undefined;
    const bare = custom === undefined && actual instanceof Error && expected instanceof Error;
    const [a, b] = [actual, expected].map((value) => (bare ? withoutStack(value) : value));
    super(explain(operator, a, b, custom));
    Object.defineProperty(this, 'name', { value: 'AssertionError', writable: true, configurable: true });
    Object.assign(this, { generatedMessage: !custom, code: 'ERR_ASSERTION', actual: a, expected: b, operator, diff });
    showCodeInStack(this);
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /** The message already shows the values in depth. */
  [inspect.custom](depth, options) {
    return inspect(this, { ...options, customInspect: false, depth: 0 });
  }
}
