// What node-inspect-extracted cannot find out in a browser. plugin.mjs puts these in its module cache.
import { PENDING, promiseResult, promiseState, proxyHandler, proxyTarget, REJECTED } from '../core/natives.js';
import types from '../node/types.js';
import { previewIterator } from './iterator_preview.js';

const { getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
const [ALL_PROPERTIES, ONLY_ENUMERABLE] = [0, 2];

const isIndex = (key) => typeof key === 'string' && `${key >>> 0}` === key && key !== '4294967295';

function getOwnNonIndexProperties(array, filter) {
  // Listing the keys of a huge typed array would take all the memory there is.
  if (types.isTypedArray(array) && array.length > 10000) return [];
  const keys = ownKeys(array);
  let first = keys.length;
  while (first > 0 && !isIndex(keys[first - 1])) first--;
  return keys
    .slice(first)
    .filter((key) => filter === ALL_PROPERTIES || getOwnPropertyDescriptor(array, key).enumerable);
}

function getProxyDetails(value, withHandler) {
  if (!types.isProxy(value)) return undefined;
  try {
    return withHandler ? [proxyTarget(value), proxyHandler(value)] : proxyTarget(value);
  } catch {
    return withHandler ? [null, null] : null; // revoked
  }
}

function getConstructorName(value) {
  for (let object = value; object; object = getPrototypeOf(object)) {
    const name = getOwnPropertyDescriptor(object, 'constructor')?.value?.name;
    if (name) return name;
  }
  return 'Object';
}

const engine = {
  constants: { kPending: PENDING, kRejected: REJECTED, ALL_PROPERTIES, ONLY_ENUMERABLE },
  getOwnNonIndexProperties,
  getPromiseDetails: (promise) => [promiseState(promise), promiseResult(promise)],
  getProxyDetails,
  previewEntries: (value, isIterator) => (isIterator ? previewIterator(value) : []),
  getConstructorName,
};

const urls = { URL: class {}, pathToFileURL: (path) => ({ href: `file://${path}` }) };

const bytes = {
  h: class {
    hexSlice(start, end) {
      return toHex.call(this.subarray(start, end));
    }
  },
};
const { toHex } = Uint8Array.prototype;

// The keys are the numbers that the pinned version's bundler gave those modules.
export default { 916: { exports: engine }, 326: { exports: types }, 562: { exports: bytes }, 287: { exports: urls } };
