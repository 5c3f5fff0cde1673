// Each fs function's arguments, checks, result and errors, as a plan for pool_calls.js.
// A function's `length` is the number of its arguments that come before a callback can.
import {
  invalidArgType, invalidArgValue, nodeError, outOfRange, validateAbortSignal, validateBoolean, validateBuffer,
  validateInt32, validateInteger, validateObject, validateUint32,
} from '../core/codes.js';
import { Buffer } from './buffer.js';
import { bytesOf, encodings, normalizeEncoding } from './encodings.js';
import { constants, toDirent, toStats } from './fs_stats.js';
import paths from './path.js';
import { toBuffer, toBytes } from './pool_calls.js';
import types from './types.js';
import { fileURLToPath, isURL } from './url.js';
import { warnOnce } from './warnings.js';

const { isArrayBufferView, isUint8Array } = types;
const { O_APPEND, O_CREAT, O_EXCL, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = constants;
/** Any longer path fails alike. */
const LONGEST_PATH = 8192;

const ERRORS = {
  ENOENT: [2, 'no such file or directory'],
  EBADF: [9, 'bad file descriptor'],
  EACCES: [13, 'permission denied'],
  EBUSY: [16, 'resource busy or locked'],
  EEXIST: [17, 'file already exists'],
  ENOTDIR: [20, 'not a directory'],
  EISDIR: [21, 'illegal operation on a directory'],
  EINVAL: [22, 'invalid argument'],
  ENAMETOOLONG: [36, 'name too long'],
  ENOTEMPTY: [39, 'directory not empty'],
};

function error(fields) {
  const { code, syscall, path, dest } = fields;
  if (code === 'ERR_FS_EISDIR') {
    const info = { code: 'EISDIR', message: 'is a directory', path, syscall: 'rm', errno: 21 };
    const refusal = nodeError(Error, code, `Path is a directory: rm returned EISDIR (is a directory) ${path}`);
    Object.defineProperty(refusal, 'name', { value: 'SystemError', writable: true, configurable: true });
    return Object.assign(refusal, { info, errno: info.errno, syscall: info.syscall, path });
  }
  const [number, text] = ERRORS[code];
  const subject = (path === undefined ? '' : ` '${path}'`) + (dest === undefined ? '' : ` -> '${dest}'`);
  return Object.assign(new Error(`${code}: ${text}, ${syscall}${subject}`), { errno: -number }, fields);
}

const plan = (name, values, result, signal) => ({ api: `fs.${name}`, values, result, signal, error });

export function toPath(given, name = 'path') {
  const path = typeof given === 'object' && isURL(given) ? fileURLToPath(given) : given;
  if (typeof path !== 'string' && !isUint8Array(path)) throw invalidArgType(name, ['string', 'Buffer', 'URL'], path);
  const text = typeof path === 'string' ? path : encodings.utf8.decode(path);
  if (text.includes('\0')) throw invalidArgValue(name, path, 'must be a string, Uint8Array, or URL without null bytes');
  return text.slice(0, LONGEST_PATH).toWellFormed();
}

function toDescriptor(fd) {
  validateInt32(fd, 'fd', 0);
  return fd;
}

const toTarget = (target) => (typeof target === 'number' && target === (target | 0) ? target : toPath(target));

const FLAGS = { __proto__: null };
for (const [letters, bits] of Object.entries({
  r: 0,
  'rs sr': O_SYNC,
  w: O_CREAT | O_TRUNC,
  'wx xw': O_CREAT | O_TRUNC | O_EXCL,
  a: O_CREAT | O_APPEND,
  'ax xa': O_CREAT | O_APPEND | O_EXCL,
  'as sa': O_CREAT | O_APPEND | O_SYNC,
})) {
  for (const name of letters.split(' ')) {
    FLAGS[name] = bits & O_CREAT ? bits | O_WRONLY : bits;
    FLAGS[`${name}+`] = bits | O_RDWR;
  }
}

function toFlags(flags) {
  if (typeof flags === 'number') validateInt32(flags, 'flags');
  const bits = typeof flags === 'string' ? FLAGS[flags] : (flags ?? 0);
  if (typeof bits !== 'number') throw invalidArgValue('flags', flags);
  return bits;
}

function toMode(given, fallback) {
  if (typeof given === 'string' && !/^[0-7]+$/.test(given)) {
    throw invalidArgValue('mode', given, 'must be a 32-bit unsigned integer or an octal string');
  }
  const mode = typeof given === 'string' ? parseInt(given, 8) : (given ?? fallback);
  validateUint32(mode, 'mode');
  return mode;
}

/** The mode of access and copyFile, which Node checks in C++. */
function toBits(mode = 0) {
  if (mode !== null && typeof mode !== 'number') {
    throw nodeError(TypeError, 'ERR_INVALID_ARG_TYPE', 'mode must be int32 or null/undefined');
  }
  if (!(mode >= 0 && mode < 8)) throw nodeError(RangeError, 'ERR_OUT_OF_RANGE', 'mode is out of range: >= 0 && <= 7');
  return mode | 0;
}

export function toOptions(given) {
  const options = typeof given === 'string' ? { encoding: given } : typeof given === 'function' ? {} : (given ?? {});
  if (typeof options !== 'object') throw invalidArgType('options', ['string', 'Object'], options);
  const { encoding, signal } = options;
  if (encoding && encoding !== 'buffer' && !Buffer.isEncoding(encoding)) {
    throw invalidArgValue('encoding', encoding, 'is invalid encoding');
  }
  validateAbortSignal(signal, 'options.signal');
  return options;
}

function toData(data, name, encoding) {
  if (typeof data !== 'string' && !isArrayBufferView(data)) {
    throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  }
  return toBytes(data, encoding);
}

function toLength(length = 0) {
  validateInteger(length, 'len');
  return length;
}

function flag(value = false, name) {
  validateBoolean(value, `options.${name}`);
  return value;
}

/** A file's name in the encoding that was asked for. */
function encoded(name, encoding) {
  if (encoding === 'buffer') return Buffer.from(name);
  return normalizeEncoding(encoding) === 'utf8' ? name : Buffer.from(name).toString(encoding);
}

const writing = (name, defaultFlag) => (target, data, given = undefined) => {
  const options = toOptions(given);
  const flush = flag(options.flush ?? false, 'flush');
  const bytes = toData(data, 'data', options.encoding);
  const values = [toTarget(target), bytes, toFlags(options.flag || defaultFlag), toMode(options.mode, 0o666), flush];
  return plan(name, values, undefined, options.signal);
};

const statting = (name, toSubject) => (subject, options = undefined) =>
  plan(name, [toSubject(subject)], (status) => toStats(status, options?.bigint));

const naming = (name, argument) => (path, given = undefined) => {
  const { encoding } = toOptions(given);
  return plan(name, [toPath(path, argument)], (result) => encoded(result, encoding));
};

function remove(path, options = {}) {
  const text = toPath(path);
  validateObject(options, 'options');
  return plan('rm', [text, flag(options.recursive, 'recursive'), flag(options.force, 'force')]);
}

/** read and write take an offset, a length and a position, or one object with them. */
function toSpan(buffer, offsetOrOptions, givenLength, givenPosition) {
  const { offset, length, position } =
    typeof offsetOrOptions === 'object' && offsetOrOptions
      ? offsetOrOptions
      : { offset: offsetOrOptions, length: givenLength, position: givenPosition };
  validateInteger(offset ?? 0, 'offset', 0);
  const [start, room] = [offset ?? 0, buffer.byteLength - (offset ?? 0)];
  const size = typeof length === 'number' ? length | 0 : room;
  if (size < 0) throw outOfRange('length', '>= 0', size);
  if (size > room) throw outOfRange('length', `<= ${room}`, size);
  return [bytesOf(buffer).subarray(start, start + size), position];
}

export const plans = {
  readFile(target, given = undefined) {
    const { encoding, flag: flags, signal } = toOptions(given);
    const result = (bytes) => (encoding ? toBuffer(bytes).toString(encoding) : toBuffer(bytes));
    return plan('readFile', [toTarget(target), toFlags(flags || 'r')], result, signal);
  },
  writeFile: writing('writeFile', 'w'),
  appendFile: writing('appendFile', 'a'),

  open: (path, flags = undefined, mode = undefined) =>
    plan('open', [toPath(path), toFlags(flags), toMode(mode, 0o666)]),
  close: (fd) => plan('close', [toDescriptor(fd)]),

  /** The result of read and of write is the number of bytes, and the buffer. */
  read(fd, ...rest) {
    const onlyOptions = rest.length < 2 && !isArrayBufferView(rest[0]) && typeof (rest[0] ?? null) === 'object';
    const [buffer, ...span] = onlyOptions ? [rest[0]?.buffer ?? Buffer.alloc(16384), rest[0]] : rest;
    validateBuffer(buffer, 'buffer');
    const [room, given] = toSpan(buffer, ...span);
    const position = typeof given === 'bigint' ? Number(given) : (given ?? -1);
    if (typeof position !== 'number') throw invalidArgType('position', ['integer', 'bigint'], position);
    validateInteger(position, 'position', -1);
    const result = (bytes = new ArrayBuffer(0)) => {
      room.set(bytesOf(bytes));
      return [bytes.byteLength, buffer];
    };
    return { ...plan('read', [toDescriptor(fd), room.length, position], result), needless: !room.length };
  },

  write(fd, data, ...rest) {
    const [bytes, position] = isArrayBufferView(data)
      ? toSpan(data, ...rest)
      : [toData(data, 'buffer', normalizeEncoding(rest[1])), rest[0]];
    const values = [toDescriptor(fd), bytes, Number.isSafeInteger(position) ? position : -1];
    return plan('write', values, (written = 0) => [written, data]);
  },

  fsync: (fd) => plan('fsync', [toDescriptor(fd)]),
  fdatasync: (fd) => plan('fdatasync', [toDescriptor(fd)]),
  ftruncate: (fd, length = undefined) => plan('ftruncate', [toDescriptor(fd), toLength(length)]),
  truncate: (path, length = undefined) => plan('truncate', [toPath(path), toLength(length)]),

  stat: statting('stat', toPath),
  lstat: statting('lstat', toPath),
  fstat: statting('fstat', toDescriptor),
  access: (path, mode = undefined) => plan('access', [toPath(path), toBits(mode)]),
  chmod: (path, mode) => plan('chmod', [toPath(path), toMode(mode)]),
  realpath: naming('realpath', 'path'),

  rename: (from, to) => plan('rename', [toPath(from, 'oldPath'), toPath(to, 'newPath')]),
  copyFile: (from, to, mode = undefined) => plan('copyFile', [toPath(from, 'src'), toPath(to, 'dest'), toBits(mode)]),
  unlink: (path) => plan('unlink', [toPath(path)]),
  rm: remove,

  mkdir(path, options = undefined) {
    const { mode, recursive } = typeof options === 'object' ? (options ?? {}) : { mode: options };
    return plan('mkdir', [toPath(path), toMode(mode, 0o777), flag(recursive, 'recursive')]);
  },
  mkdtemp: naming('mkdtemp', 'prefix'),

  rmdir(path, options = undefined) {
    if (!options?.recursive) return plan('rmdir', [toPath(path)]);
    const notice = 'In future versions of Node.js, fs.rmdir(path, { recursive: true }) will be removed.';
    warnOnce(`${notice} Use fs.rm(path, { recursive: true }) instead`, 'DeprecationWarning', 'DEP0147');
    return remove(path, { recursive: true });
  },

  readdir(given, options = undefined) {
    const { encoding, recursive, withFileTypes } = toOptions(options);
    const path = toPath(given);
    const entry = ([folder, name, mode]) =>
      withFileTypes
        ? toDirent(encoded(name, encoding), mode, folder ? paths.join(path, folder) : path)
        : encoded(folder ? `${folder}/${name}` : name, encoding);
    return plan('readdir', [path, flag(recursive ?? false, 'recursive')], (entries) => entries.map(entry));
  },
};

export const existsPlan = (path) => plan('exists', [toPath(path), constants.F_OK]);
