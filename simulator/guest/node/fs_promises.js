// node:fs/promises and FileHandle.
import loadStreams from 'lazy:./fs_streams.js';
import { unseenThen } from '../core/promises.js';
import { builtin } from './builtins.js';
import { EventEmitter } from './events.js';
import { plans, toOptions, toPath } from './fs_plans.js';
import { constants } from './fs_stats.js';
import { standIn } from './gaps.js';
import { runWithPromise } from './pool_calls.js';
import types from './types.js';

const ON_PATHS = 'access chmod copyFile lstat mkdir mkdtemp readdir realpath rename rm rmdir stat unlink';
const ABSENT = 'chmod chown readv utimes writev';

const isChunks = (data) =>
  Object(data) === data && !types.isArrayBufferView(data) && (data[Symbol.asyncIterator] ?? data[Symbol.iterator]);

const counted = (plan, name) => ({
  ...plan,
  result(value) {
    const [count, buffer] = plan.result(value);
    return { __proto__: null, [name]: count, buffer };
  },
});

async function writeChunks(handle, chunks, options) {
  const { encoding, signal } = toOptions(options);
  for await (const chunk of chunks) await handle.writeFile(chunk, { encoding, signal });
}

export class FileHandle extends EventEmitter {
  #fd;
  #running = 0;
  #closing;
  /** Set while `close` waits for the calls that are still running. */
  #finishClosing;

  constructor(fd) {
    super();
    this.#fd = fd;
  }

  get fd() {
    return this.#fd;
  }

  #run(syscall, toPlan) {
    if (this.#fd === -1) return Promise.reject(Object.assign(new Error('file closed'), { code: 'EBADF', syscall }));
    this.#running++;
    const finish = () => {
      if (--this.#running === 0) this.#finishClosing?.();
    };
    const fail = (error) => {
      finish();
      throw error;
    };
    return unseenThen(runWithPromise(() => toPlan(this.#fd)), (result) => (finish(), result), fail);
  }

  close = () => {
    if (this.#fd === -1) return Promise.resolve();
    if (this.#closing) return this.#closing;
    this.#closing = new Promise((resolve) => {
      this.#finishClosing = () => {
        const plan = plans.close(this.#fd);
        this.#fd = -1;
        resolve(runWithPromise(() => plan));
      };
    });
    if (this.#running === 0) this.#finishClosing();
    this.emit('close');
    return this.#closing;
  };

  async [Symbol.asyncDispose]() {
    await this.close();
  }

  read(...values) {
    return this.#run('read', (fd) => counted(plans.read(fd, ...values), 'bytesRead'));
  }

  write(...values) {
    const needless = values[0]?.byteLength === 0;
    return this.#run('write', (fd) => ({ ...counted(plans.write(fd, ...values), 'bytesWritten'), needless }));
  }

  readFile(options) {
    return this.#run('readFile', (fd) => plans.readFile(fd, options));
  }

  writeFile(data, options) {
    if (isChunks(data)) return writeChunks(this, data, options);
    return this.#run('writeFile', (fd) => plans.writeFile(fd, data, options));
  }

  appendFile(data, options) {
    return this.writeFile(data, options);
  }

  createReadStream(options) {
    return new (loadStreams().ReadStream)(undefined, { ...options, fd: this });
  }

  createWriteStream(options) {
    return new (loadStreams().WriteStream)(undefined, { ...options, fd: this });
  }

  readLines(options) {
    return builtin('readline').createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  readableWebStream({ autoClose = false } = {}) {
    return builtin('stream').Readable.toWeb(this.createReadStream({ autoClose, highWaterMark: 16384 }));
  }

  stat(options) {
    return this.#run('fstat', (fd) => plans.fstat(fd, options));
  }

  truncate(length) {
    return this.#run('ftruncate', (fd) => plans.ftruncate(fd, length));
  }

  sync() {
    return this.#run('fsync', plans.fsync);
  }

  datasync() {
    return this.#run('fdatasync', plans.fdatasync);
  }
}

for (const name of ABSENT.split(' ')) {
  FileHandle.prototype[name] = standIn(`FileHandle.${name}`);
}

const open = (path, flags, mode) =>
  runWithPromise(() => ({ ...plans.open(path, flags, mode), result: (fd) => new FileHandle(fd) }));

/** These find a bad path or flag inside an `open` that they await, which takes one more hop. */
const hopsToOpen = (error) => Number(/["'](path|flags|mode)["']/.test(error?.message));

const writing = (name, defaultFlag, hops) => (path, data, options) => {
  if (path instanceof FileHandle) return path.writeFile(data, options);
  if (isChunks(data)) return writeChunksTo(path, data, options, defaultFlag);
  return runWithPromise(() => plans[name](toPath(path), data, options), hops);
};

async function writeChunksTo(path, chunks, options, defaultFlag) {
  const { flag, mode } = toOptions(options);
  const handle = await open(path, flag || defaultFlag, mode);
  try {
    await writeChunks(handle, chunks, options);
  } finally {
    await handle.close();
  }
}

const promises = {
  constants,
  open,
  readFile: (path, options) =>
    path instanceof FileHandle
      ? path.readFile(options)
      : runWithPromise(() => plans.readFile(toPath(path), options), hopsToOpen),
  writeFile: writing('writeFile', 'w', hopsToOpen),
  // Node's returns writeFile's promise from an async function.
  appendFile: writing('appendFile', 'a', () => 2),
  truncate: (path, length) => runWithPromise(() => plans.truncate(path, length), hopsToOpen),
};

for (const name of ON_PATHS.split(' ')) {
  promises[name] = { [name]: (...values) => runWithPromise(() => plans[name](...values)) }[name];
}

export default promises;
