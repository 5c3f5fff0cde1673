// node:assert. npm's ports have the messages of Node 12, or none.
import { describe, invalidArgType, invalidArgValue, missingArgs, nodeError, validateFunction } from '../core/codes.js';
import { askSource } from '../core/sources.js';
import { here } from '../core/stack.js';
import { AssertionError } from './assertion_error.js';
import { isDeepEqual, isDeepStrictEqual, looselyEqual } from './deep_equal.js';
import { inspect } from './inspect.js';
import types from './types.js';

const NOTHING = Symbol('nothing was thrown');

/** Fail with the program's `message`, or else with ours, or else with the one that the operator implies. */
function fail(operator, actual, expected, message, ours) {
  if (message instanceof Error) throw message;
  const error = new AssertionError({ operator, actual, expected, message: message ?? ours });
  throw Object.assign(error, { generatedMessage: !message });
}

const truthiness = () =>
  function ok(...values) {
    if (values[0]) return;
    if (!values.length) fail('==', undefined, true, undefined, 'No value argument passed to `assert.ok()`');
    const call = (values[1] ?? undefined) === undefined && askSource('assertion', here());
    fail(
      '==',
      values[0],
      true,
      values[1],
      call ? `The expression evaluated to a falsy value:\n\n  ${call}\n` : undefined,
    );
  };

function comparison(name, holds, operator = name) {
  return {
    [name](actual, expected, message) {
      if (arguments.length < 2) throw missingArgs('actual', 'expected');
      if (!holds(actual, expected)) fail(operator, actual, expected, message);
    },
  };
}

const not = (holds) => (actual, expected) => !holds(actual, expected);
const mismatch = (pattern, text) => `the regular expression ${inspect(pattern)}. Input:\n\n${inspect(text)}\n`;

function checkMatch(operator, text, pattern, message) {
  if (!types.isRegExp(pattern)) throw invalidArgType('regexp', 'RegExp', pattern);
  if (typeof text !== 'string') {
    fail(
      operator,
      text,
      pattern,
      message,
      `The "string" argument must be of type string. Received type ${typeof text} (${inspect(text)})`,
    );
  }
  if (pattern.test(text) === (operator === 'match')) return;
  const problem = operator === 'match' ? 'did not match' : 'was expected to not match';
  fail(operator, text, pattern, message, `The input ${problem} ${mismatch(pattern, text)}`);
}

class Comparison {}

/** What is wrong with the properties of `error`, if anything. */
function propertyProblem(error, expected) {
  const differ = (a, b) => new AssertionError({ operator: 'deepStrictEqual', actual: a, expected: b }).message;
  if (typeof error !== 'object' || error === null) return differ(error, expected);
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  if (!keys.length) throw invalidArgValue('error', expected, 'may not be an empty object');
  const [found, wanted] = [new Comparison(), new Comparison()];
  for (const key of keys) {
    if (key in error) found[key] = error[key];
    const matched = typeof error[key] === 'string' && types.isRegExp(expected[key]) && expected[key].test(error[key]);
    wanted[key] = matched ? error[key] : expected[key];
  }
  return isDeepStrictEqual(found, wanted) ? undefined : differ(found, wanted);
}

/** Why `error` is not what a pattern, an object, a class or a validating function expects; undefined if it is. */
function problemWith(error, expected) {
  if (types.isRegExp(expected)) {
    return expected.test(String(error)) ? undefined : `The input did not match ${mismatch(expected, String(error))}`;
  }
  if (typeof expected !== 'function') return propertyProblem(error, expected);
  if (expected.prototype && error instanceof expected) return undefined;
  if (Object.prototype.isPrototypeOf.call(Error, expected)) {
    const start = `The error is expected to be an instance of "${expected.name}". Received`;
    if (!(error instanceof Error)) return `${start} "${inspect(error, { depth: -1 })}"`;
    const { name } = error.constructor;
    const received = name === expected.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
    return `${start} ${received}${error.message ? `\n\nError message:\n\n${error.message}` : ''}`;
  }
  const result = expected.call({}, error);
  if (result === true) return undefined;
  const [name, caught] = [
    expected.name && `"${expected.name}" `,
    error instanceof Error ? `\n\nCaught error:\n\n${error}` : '',
  ];
  return `The ${name}validation function is expected to return "true". Received ${inspect(result)}${caught}`;
}

const ending = (message) => (message ? `: ${message}` : '.');

function expectError(operator, noun, error, expected, message) {
  if (typeof expected === 'string') {
    if ((error?.message ?? error) === expected) {
      const reason = `The error ${error === expected ? '' : 'message '}"${expected}" is identical to the message.`;
      throw nodeError(TypeError, 'ERR_AMBIGUOUS_ARGUMENT', `The "error/message" argument is ambiguous. ${reason}`);
    }
    [expected, message] = [undefined, expected];
  }
  if (expected && Object(expected) !== expected)
    throw invalidArgType('error', ['Object', 'Error', 'Function', 'RegExp'], expected);
  if (error === NOTHING) {
    fail(
      operator,
      undefined,
      expected,
      `Missing expected ${noun}${expected?.name ? ` (${expected.name})` : ''}${ending(message)}`,
    );
  }
  const problem = expected && problemWith(error, expected);
  if (problem) fail(operator, error, expected, message, problem);
}

function expectNoError(operator, noun, error, expected, message) {
  if (error === NOTHING) return;
  if (typeof expected === 'string') [expected, message] = [undefined, expected];
  if (expected && problemWith(error, expected)) throw error;
  fail(operator, error, expected, `Got unwanted ${noun}${ending(message)}\nActual message: "${error?.message}"`);
}

function thrownBy(block) {
  validateFunction(block, 'fn');
  try {
    block();
    return NOTHING;
  } catch (error) {
    return error;
  }
}

/** An async function of its own, as in Node: the hop that this costs shows in a program's order. */
async function rejectionOf(given) {
  const promise = typeof given === 'function' ? given() : given;
  if (typeof promise?.then !== 'function' || typeof promise.catch !== 'function') {
    if (promise === given) throw invalidArgType('promiseFn', ['Function', 'Promise'], given);
    const expected = 'Expected instance of Promise to be returned from the "promiseFn" function';
    throw nodeError(TypeError, 'ERR_INVALID_RETURN_VALUE', `${expected} but got ${describe(promise)}.`);
  }
  try {
    await promise;
    return NOTHING;
  } catch (error) {
    return error;
  }
}

const assert = Object.assign(truthiness(), {
  AssertionError,
  fail: (message) => fail('fail', undefined, undefined, message, 'Failed'),
  ...comparison('equal', looselyEqual, '=='),
  ...comparison('notEqual', not(looselyEqual), '!='),
  ...comparison('deepEqual', isDeepEqual),
  ...comparison('notDeepEqual', not(isDeepEqual)),
  ...comparison('deepStrictEqual', isDeepStrictEqual),
  ...comparison('notDeepStrictEqual', not(isDeepStrictEqual)),
  ...comparison('strictEqual', Object.is),
  ...comparison('notStrictEqual', not(Object.is)),
  match: (text, pattern, message) => checkMatch('match', text, pattern, message),
  doesNotMatch: (text, pattern, message) => checkMatch('doesNotMatch', text, pattern, message),
  throws: (block, ...rest) => expectError('throws', 'exception', thrownBy(block), ...rest),
  rejects: async (given, ...rest) => expectError('rejects', 'rejection', await rejectionOf(given), ...rest),
  doesNotThrow: (block, ...rest) => expectNoError('doesNotThrow', 'exception', thrownBy(block), ...rest),
  doesNotReject: async (given, ...rest) =>
    expectNoError('doesNotReject', 'rejection', await rejectionOf(given), ...rest),
  ifError(value) {
    if (value === null || value === undefined) return;
    const shown = typeof value.message === 'string' ? value.message || value.constructor.name : inspect(value);
    fail('ifError', value, null, `ifError got unwanted exception: ${shown}`);
  },
});
assert.ok = assert;

assert.strict = Object.assign(truthiness(), assert, {
  equal: assert.strictEqual,
  notEqual: assert.notStrictEqual,
  deepEqual: assert.deepStrictEqual,
  notDeepEqual: assert.notDeepStrictEqual,
});
assert.strict.strict = assert.strict;

export default assert;
