// What fs says about a file: Stats, Dirent and the constants that their modes are made of.
import { EPOCH } from './clock.js';

const KINDS = {
  File: ['S_IFREG', 0o100000, 1],
  Directory: ['S_IFDIR', 0o40000, 2],
  SymbolicLink: ['S_IFLNK', 0o120000, 3],
  FIFO: ['S_IFIFO', 0o10000, 4],
  Socket: ['S_IFSOCK', 0o140000, 5],
  CharacterDevice: ['S_IFCHR', 0o20000, 6],
  BlockDevice: ['S_IFBLK', 0o60000, 7],
};
const S_IFMT = 0o170000;
const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];
const [USER, BLOCK] = [1000, 4096];
const type = Symbol('type');
const direntTypes = {};

export const constants = {
  __proto__: null,
  ...{ F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1, COPYFILE_EXCL: 1, COPYFILE_FICLONE: 2, S_IFMT },
  ...{ O_RDONLY: 0, O_WRONLY: 1, O_RDWR: 2, O_CREAT: 0o100, O_EXCL: 0o200, O_TRUNC: 0o1000, O_APPEND: 0o2000 },
  ...{ O_NONBLOCK: 0o4000, O_DSYNC: 0o10000, O_SYNC: 0o4010000 },
};
for (const [who, shift] of [['USR', 6], ['GRP', 3], ['OTH', 0]]) {
  constants[`S_IRWX${who[0]}`] = 7 << shift;
  for (const right of 'RWX') constants[`S_I${right}${who}`] = constants[`${right}_OK`] << shift;
}

export class Stats {}

class BigIntStats extends Stats {}

export class Dirent {
  constructor(name, direntType, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    this[type] = direntType;
  }
}

for (const [kind, [name, bits, direntType]] of Object.entries(KINDS)) {
  constants[name] = bits;
  direntTypes[bits] = direntType;
  Stats.prototype[`is${kind}`] = function () {
    return (Number(this.mode) & S_IFMT) === bits;
  };
  Dirent.prototype[`is${kind}`] = function () {
    return this[type] === direntType;
  };
}

for (const name of TIMES) {
  const keep = (stats, value) => Object.defineProperty(stats, name, { value, enumerable: true, writable: true })[name];
  Object.defineProperty(Stats.prototype, name, {
    enumerable: true,
    configurable: true,
    get() {
      return keep(this, new Date(Math.round(Number(this[`${name}Ms`]))));
    },
    set(value) {
      keep(this, value);
    },
  });
}

export const toDirent = (name, mode, parentPath) => new Dirent(name, direntTypes[mode & S_IFMT], parentPath);

/** From a `Status` of files.py. */
export function toStats({ 0: mode, 1: ino, 2: size, 3: born, 4: modified }, bigint) {
  const stats = {
    __proto__: (bigint ? BigIntStats : Stats).prototype,
    dev: 1,
    mode,
    nlink: (mode & S_IFMT) === constants.S_IFDIR ? 2 : 1,
    uid: USER,
    gid: USER,
    rdev: 0,
    blksize: BLOCK,
    ino,
    size,
    blocks: Math.ceil(size / BLOCK) * 8,
    atimeMs: EPOCH + born / 1e6,
    mtimeMs: EPOCH + modified / 1e6,
    ctimeMs: EPOCH + modified / 1e6,
    birthtimeMs: EPOCH + born / 1e6,
  };
  if (bigint) {
    for (const [key, value] of Object.entries(stats)) stats[key] = BigInt(Math.floor(value));
    for (const name of TIMES) stats[`${name}Ns`] = stats[`${name}Ms`] * 1000000n;
  }
  return stats;
}
