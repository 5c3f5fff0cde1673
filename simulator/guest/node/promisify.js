// util.promisify and util.callbackify.
import { nodeError, validateFunction } from '../core/codes.js';
import { queueTick } from './ticks.js';

const { apply } = Reflect;

/** A function's own promise form. */
export const customPromisify = Symbol.for('nodejs.util.promisify.custom');

/** The names under which the promise gives a callback's several results, as `['bytesRead', 'buffer']`. */
export const customPromisifyArgs = Symbol('customPromisifyArgs');

const ownPromiseForm = (promised) =>
  Object.defineProperty(promised, customPromisify, { value: promised, configurable: true });

export function promisify(original) {
  validateFunction(original, 'original');
  if (original[customPromisify]) {
    validateFunction(original[customPromisify], 'util.promisify.custom');
    return ownPromiseForm(original[customPromisify]);
  }
  const names = original[customPromisifyArgs];
  function promised(...values) {
    return new Promise((resolve, reject) => {
      const callback = (error, ...results) => {
        if (error) reject(error);
        else
          resolve(
            names && results.length > 1 ? Object.fromEntries(names.map((name, i) => [name, results[i]])) : results[0],
          );
      };
      apply(original, this, [...values, callback]);
    });
  }
  Object.setPrototypeOf(promised, Object.getPrototypeOf(original));
  return Object.defineProperties(ownPromiseForm(promised), Object.getOwnPropertyDescriptors(original));
}

promisify.custom = customPromisify;

const falsyRejection = (reason) =>
  Object.assign(nodeError(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value'), { reason });

export function callbackify(original) {
  validateFunction(original, 'original');
  function callbackified(...values) {
    validateFunction(values.at(-1), 'last argument');
    const callback = values.at(-1).bind(this);
    apply(original, this, values.slice(0, -1)).then(
      (value) => queueTick('util.callbackify', callback, [null, value]),
      (reason) => queueTick('util.callbackify', callback, [reason || falsyRejection(reason)]),
    );
  }
  const properties = Object.getOwnPropertyDescriptors(original);
  properties.length.value++;
  properties.name.value += 'Callbackified';
  return Object.defineProperties(callbackified, properties);
}
