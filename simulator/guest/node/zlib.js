// node:zlib. Its streams are in zlib_streams.js.
import loadStreams from 'lazy:./zlib_streams.js';
import { invalidArgType, nodeError, outOfRange, validateFunction, validateNumber } from '../core/codes.js';
import { lazyClass } from '../core/lazy.js';
import { unsupported } from '../core/stack.js';
import { isBinary, runSync, runWithCallback, toBuffer, toBytes } from './pool_calls.js';

const { MAX_SAFE_INTEGER } = Number;
const BINARY = ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'];

const numbered = (prefix, names) => Object.fromEntries(names.split(' ').map((name, i) => [`${prefix}_${name}`, i]));

export const constants = Object.freeze({
  __proto__: null,
  ...numbered('Z', 'NO_FLUSH PARTIAL_FLUSH SYNC_FLUSH FULL_FLUSH FINISH BLOCK'),
  ...numbered('Z', 'DEFAULT_STRATEGY FILTERED HUFFMAN_ONLY RLE FIXED'),
  ...{ Z_OK: 0, Z_STREAM_END: 1, Z_NEED_DICT: 2, Z_STREAM_ERROR: -2, Z_DATA_ERROR: -3, Z_BUF_ERROR: -5 },
  ...{ Z_NO_COMPRESSION: 0, Z_BEST_SPEED: 1, Z_BEST_COMPRESSION: 9, Z_DEFAULT_COMPRESSION: -1 },
  ...{ Z_MIN_LEVEL: -1, Z_MAX_LEVEL: 9, Z_DEFAULT_LEVEL: -1, Z_MIN_CHUNK: 64, Z_DEFAULT_CHUNK: 16384 },
  ...{ Z_MIN_WINDOWBITS: 8, Z_MAX_WINDOWBITS: 15, Z_DEFAULT_WINDOWBITS: 15 },
  ...{ Z_MIN_MEMLEVEL: 1, Z_MAX_MEMLEVEL: 9, Z_DEFAULT_MEMLEVEL: 8 },
  ...numbered('BROTLI_PARAM', 'MODE QUALITY LGWIN LGBLOCK DISABLE_LITERAL_CONTEXT_MODELING SIZE_HINT'),
  ...numbered('BROTLI_MODE', 'GENERIC TEXT FONT'),
  ...{ BROTLI_MIN_QUALITY: 0, BROTLI_MAX_QUALITY: 11, BROTLI_DEFAULT_QUALITY: 11, BROTLI_DEFAULT_WINDOW: 22 },
});
const BROTLI_PARAMETERS = 9;

export function setting(options, name, min, max, fallback) {
  const value = options?.[name];
  if (value === undefined || Number.isNaN(value)) return fallback;
  const argument = `options.${name}`;
  validateNumber(value, argument);
  if (!Number.isFinite(value)) throw outOfRange(argument, 'a finite number', value);
  const range = max < Infinity ? `>= ${min} and <= ${max}` : `>= ${min}`;
  if (value < min || value > max) throw outOfRange(argument, range, value);
  return Math.min(Math.trunc(value), MAX_SAFE_INTEGER);
}

function windowAndDictionary(options, smallest) {
  const { dictionary = new ArrayBuffer(0) } = options ?? {};
  if (!isBinary(dictionary)) throw invalidArgType('options.dictionary', BINARY, dictionary);
  return [setting(options, 'windowBits', smallest, 15, 15), toBytes(dictionary)];
}

const packing = (smallestWindow) => (options) => [
  ...windowAndDictionary(options, smallestWindow),
  setting(options, 'level', -1, 9, -1),
  setting(options, 'memLevel', 1, 9, 8),
  setting(options, 'strategy', 0, 4, 0),
];

const unpacking = (options) => [
  ...windowAndDictionary({ ...options, windowBits: options?.windowBits || undefined }, 8),
  setting(options, 'finishFlush', 0, 5, constants.Z_FINISH) !== constants.Z_FINISH,
];

function brotliPacking(options) {
  const values = [constants.BROTLI_MODE_GENERIC, constants.BROTLI_DEFAULT_QUALITY, constants.BROTLI_DEFAULT_WINDOW];
  for (const [key, value] of Object.entries(options?.params ?? {})) {
    if (!(key >= 0 && key < BROTLI_PARAMETERS)) {
      throw nodeError(RangeError, 'ERR_BROTLI_INVALID_PARAM', `${key} is not a valid Brotli parameter`);
    }
    if (!['number', 'boolean'].includes(typeof value)) throw invalidArgType('options.params[key]', 'number', value);
    if (key < values.length) values[key | 0] = value >>> 0;
  }
  return values;
}

/** What each function takes from its options. */
export const SETTINGS = {
  gzip: packing(9),
  deflate: packing(8),
  deflateRaw: packing(8),
  gunzip: unpacking,
  inflate: unpacking,
  inflateRaw: unpacking,
  unzip: unpacking,
  brotliCompress: brotliPacking,
  brotliDecompress: () => [],
};

export const classNameOf = (name) => name[0].toUpperCase() + name.slice(1);

export const chunkSizeOf = (options) =>
  setting(options, 'chunkSize', constants.Z_MIN_CHUNK, Infinity, constants.Z_DEFAULT_CHUNK);

export const zlibError = ({ errno, code, message }) => Object.assign(new Error(message), { errno, code });

function plan(name, data, options, argument, expected) {
  const settings = SETTINGS[name](options);
  const chunk = chunkSizeOf(options);
  const most = setting(options, 'maxOutputLength', 1, MAX_SAFE_INTEGER, MAX_SAFE_INTEGER);
  if (options?.info) unsupported("zlib's info option");
  if (typeof data !== 'string' && !isBinary(data)) throw invalidArgType(argument, ['string', ...expected], data);
  const error = (fields) =>
    fields.message
      ? zlibError(fields)
      : nodeError(RangeError, fields.code, `Cannot create a Buffer larger than ${most} bytes`);
  return { api: `zlib.${name}`, values: [toBytes(data), chunk, most, ...settings], result: toBuffer, error };
}

const zlib = { constants };

for (const name of Object.keys(SETTINGS)) {
  const className = classNameOf(name);
  Object.assign(zlib, {
    [className]: lazyClass(() => loadStreams().classes[className]),
    [`create${className}`]: (options) => new (loadStreams().classes[className])(options),
    [name](data, options, callback) {
      if (typeof options === 'function') [options, callback] = [undefined, options];
      validateFunction(callback, 'callback');
      // Node ends a stream with the data, so the check is a stream's.
      runWithCallback(plan(name, data ?? '', options, 'chunk', BINARY.slice(0, -1)), callback);
    },
    [`${name}Sync`]: (data, options) => runSync(plan(name, data, options, 'buffer', BINARY)),
  });
}

export default zlib;
