// What the classes that Node takes from the web have in common.
import { nodeError } from '../core/codes.js';

/** Give a class its tag, and make its members enumerable, as Web IDL asks. */
export function webInterface({ name, prototype }) {
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

/** The first argument of a constructor that only Node may call. */
export const INTERNAL = Symbol('internal');

export function checkInternal(key) {
  if (key !== INTERNAL) throw nodeError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
}
