// Node's own errors, which are a built-in type with a `code`, and the checks of arguments that throw them.
import { inspect } from '../node/inspect.js';
import types from '../node/types.js';
import { showCodeInStack } from './errors.js';

const { isInteger, MAX_SAFE_INTEGER, MIN_SAFE_INTEGER } = Number;
const prototypes = new Map();

function prototypeFor(Type) {
  if (!prototypes.has(Type)) {
    const NodeError = class extends Type {
      toString() {
        return `${this.name} [${this.code}]: ${this.message}`;
      }
    };
    delete NodeError.prototype.constructor;
    prototypes.set(Type, NodeError.prototype);
  }
  return prototypes.get(Type);
}

export function nodeError(Type, code, message) {
  const error = Object.setPrototypeOf(new Type(message), prototypeFor(Type));
  error.code = code;
  showCodeInStack(error);
  return error;
}

export class AbortError extends Error {
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

export const abortedBy = (signal) => new AbortError(undefined, { cause: signal.reason });

/** What follows "Received" when a value has the wrong type. */
export function describe(value) {
  if (value === null || value === undefined) return `${value}`;
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    return value.constructor?.name === undefined
      ? inspect(value, { depth: -1 })
      : `an instance of ${value.constructor.name}`;
  }
  if (typeof value !== 'string') return `type ${typeof value} (${inspect(value)})`;
  const start = value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type string (${start.includes("'") ? JSON.stringify(start) : `'${start}'`})`;
}

const either = (names) =>
  names.length < 3 ? names.join(' or ') : `${names.slice(0, -1).join(', ')}, or ${names.at(-1)}`;
const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');
const TYPE_NAME = /^(string|[Ff]unction|number|[Oo]bject|boolean|bigint|symbol)$/;
const CLASS_NAME = /^[A-Z][a-zA-Z0-9]*$/;

/** `expected` is one or a list of: a `typeof`, the name of a class, or a description. */
export function invalidArgType(name, expected, value) {
  const all = [expected].flat();
  const hasClasses = all.some((one) => CLASS_NAME.test(one) && !TYPE_NAME.test(one));
  const isType = (one) => TYPE_NAME.test(one) && !(hasClasses && one === 'Object');
  const kinds = all.filter(isType).map((one) => one.toLowerCase());
  const classes = all.filter((one) => !isType(one) && CLASS_NAME.test(one));
  classes.sort((a, b) => (a === 'Object') - (b === 'Object'));
  const others = all.filter((one) => !isType(one) && !CLASS_NAME.test(one));
  const choices = [
    kinds.length && `${kinds.length > 1 ? 'one ' : ''}of type ${either(kinds)}`,
    classes.length && `an instance of ${either(classes)}`,
    others.length && `${others.length > 1 ? 'one of ' : /[A-Z]/.test(others[0]) ? 'an ' : ''}${either(others)}`,
  ];
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  const message = `The ${subject} must be ${choices.filter(Boolean).join(' or ')}. Received ${describe(value)}`;
  return nodeError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

export function invalidArgValue(name, value, reason = 'is invalid', Type = TypeError) {
  const shown = inspect(value);
  const received = shown.length > 128 ? `${shown.slice(0, 128)}...` : shown;
  return nodeError(Type, 'ERR_INVALID_ARG_VALUE', `The ${roleOf(name)} '${name}' ${reason}. Received ${received}`);
}

/** `range` completes "It must be". */
export function outOfRange(name, range, value) {
  const large = (isInteger(value) || typeof value === 'bigint') && (value > 2 ** 32 || value < -(2 ** 32));
  const received = inspect(value, { numericSeparator: large });
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${received}`;
  return nodeError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

export function missingArgs(...names) {
  const quoted = names.map((name) => `"${name}"`).join(' and ');
  return nodeError(
    TypeError,
    'ERR_MISSING_ARGS',
    `The ${quoted} argument${names.length > 1 ? 's' : ''} must be specified`,
  );
}

const validator = (expected, accepts) => (value, name) => {
  if (!accepts(value)) throw invalidArgType(name, expected, value);
};

// Each takes the value and its name.
export const validateFunction = validator('function', (value) => typeof value === 'function');
export const validateString = validator('string', (value) => typeof value === 'string');
export const validateBoolean = validator('boolean', (value) => typeof value === 'boolean');
export const validateArray = validator('Array', Array.isArray);
export const validateObject = validator(
  'Object',
  (value) => typeof value === 'object' && value && !Array.isArray(value),
);
export const validateBuffer = validator(['Buffer', 'TypedArray', 'DataView'], types.isArrayBufferView);
export const validateAbortSignal = validator(
  'AbortSignal',
  (value) => value === undefined || (typeof value === 'object' && value && 'aborted' in value),
);

export function validateNumber(value, name, min, max) {
  if (typeof value !== 'number') throw invalidArgType(name, 'number', value);
  if ((min === undefined || value >= min) && (max === undefined || value <= max)) return;
  const bounds = [min !== undefined && `>= ${min}`, max !== undefined && `<= ${max}`];
  throw outOfRange(name, bounds.filter(Boolean).join(' && '), value);
}

export function validateInteger(value, name, min = MIN_SAFE_INTEGER, max = MAX_SAFE_INTEGER) {
  if (typeof value === 'number' && !isInteger(value)) throw outOfRange(name, 'an integer', value);
  validateNumber(value, name, min, max);
}

export function validateInt32(value, name, min = -(2 ** 31), max = 2 ** 31 - 1) {
  validateInteger(value, name, min, max);
}

export function validateUint32(value, name, positive = false) {
  validateInteger(value, name, positive ? 1 : 0, 2 ** 32 - 1);
}

export function validateOneOf(value, name, choices) {
  if (choices.includes(value)) return;
  const listed = choices.map((choice) => (typeof choice === 'string' ? `'${choice}'` : String(choice)));
  throw invalidArgValue(name, value, `must be one of: ${listed.join(', ')}`);
}
