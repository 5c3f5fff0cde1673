// fs.ReadStream and fs.WriteStream. Opening, closing, and each read or batch of writes is one trip to the pool.
import { invalidArgType, nodeError, outOfRange, validateInteger } from '../core/codes.js';
import { here, unsupported } from '../core/stack.js';
import { Buffer } from './buffer.js';
import { plans, toOptions, toPath } from './fs_plans.js';
import { FileHandle } from './fs_promises.js';
import { runWithCallback } from './pool_calls.js';
import { finished, Readable, Writable } from './stream.js';
import { queueTick } from './ticks.js';

/** The descriptor behind a stream, and the one call that may be under way on it. */
class File {
  #stream;
  #handle;
  /** Every trip is put down to the line that made the stream. */
  #stack = here();
  #busy = false;
  #whenFree;

  constructor(stream, path, options, flags) {
    const { fd = null, start } = options;
    if (options.fs) unsupported('the fs option of a file stream');
    if (fd !== null && typeof fd !== 'number' && !(fd instanceof FileHandle)) {
      throw invalidArgType('options.fd', ['number', 'FileHandle'], fd);
    }
    if (start !== undefined) validateInteger(start, 'start', 0);
    this.#stream = stream;
    if (fd instanceof FileHandle) this.#handle = fd.on('close', () => stream.close());
    Object.assign(stream, { fd: fd?.fd ?? fd, start, pos: start });
    if (fd === null) {
      Object.assign(stream, { path: Buffer.isBuffer(path) ? path : toPath(path), flags: options.flags ?? flags });
      stream.mode = options.mode ?? 0o666;
    }
  }

  run(plan, done) {
    this.#busy = true;
    runWithCallback({ ...plan, stack: this.#stack }, (error, result) => {
      this.#busy = false;
      const whenFree = this.#whenFree;
      this.#whenFree = undefined;
      done(error, result);
      whenFree?.();
    });
  }

  open(done) {
    const stream = this.#stream;
    if (stream.fd !== null) return done();
    this.run(plans.open(stream.path, stream.flags, stream.mode), (error, fd) => {
      if (error) return done(error);
      stream.fd = fd;
      done();
      stream.emit('open', fd);
      stream.emit('ready');
    });
  }

  close(reason, done, flush = false) {
    const { fd } = this.#stream;
    if (this.#busy) {
      this.#whenFree = () => this.close(reason, done, flush);
    } else if (!fd) {
      done(reason);
    } else if (flush) {
      this.run(plans.fsync(fd), (error) => this.close(error ?? reason, done));
    } else {
      this.#stream.fd = null;
      if (this.#handle) this.#handle.close().then(() => done(reason), done);
      else this.run(plans.close(fd), (error) => done(error ?? reason));
    }
  }
}

const streamOptions = (options) => ({ ...options, autoDestroy: options.autoClose ?? true });

export class ReadStream extends Readable {
  #file;
  bytesRead = 0;

  constructor(path, given) {
    const options = toOptions(given);
    const { start = 0, end = Infinity } = options;
    if (end !== Infinity) validateInteger(end, 'end', 0);
    if (start > end) throw outOfRange('start', `<= "end" (here: ${end})`, start);
    if ((options.fd ?? null) === null) toPath(path); // once the stream exists, it will try to open
    super({ highWaterMark: 64 * 1024, ...streamOptions(options) });
    this.#file = new File(this, path, options, 'r');
    this.end = end;
  }

  get pending() {
    return this.fd === null;
  }

  _construct(done) {
    this.#file?.open(done);
  }

  _read(wanted) {
    const size = Math.min(wanted, this.end + 1 - (this.pos ?? this.bytesRead));
    if (size <= 0) return void this.push(null);
    // Taking the bytes as they come saves filling a buffer of the full size first.
    const plan = { ...plans.read(this.fd, new Uint8Array(1)), values: [this.fd, size, this.pos ?? -1] };
    this.#file.run({ ...plan, result: (bytes) => Buffer.from(bytes) }, (error, chunk) => {
      if (this.destroyed) return;
      if (error) return void (this._readableState.autoDestroy ? this.destroy(error) : this.emit('error', error));
      this.bytesRead += chunk.length;
      if (this.pos !== undefined) this.pos += chunk.length;
      this.push(chunk.length ? chunk : null);
    });
  }

  _destroy(error, done) {
    this.#file.close(error, done);
  }

  close(callback) {
    if (typeof callback === 'function') finished(this, callback);
    this.destroy();
  }
}

export class WriteStream extends Writable {
  #file;
  bytesWritten = 0;

  constructor(path, given) {
    const options = toOptions(given);
    if ((options.fd ?? null) === null) toPath(path);
    super({ ...streamOptions(options), decodeStrings: true });
    this.#file = new File(this, path, options, 'w');
    this.flush = options.flush ?? false;
    if (options.encoding) this.setDefaultEncoding(options.encoding);
  }

  get pending() {
    return this.fd === null;
  }

  _construct(done) {
    this.#file?.open(done);
  }

  _write(chunk, encoding, done) {
    this.#file.run(plans.write(this.fd, chunk, 0, chunk.length, this.pos), (error) => {
      if (!error) this.bytesWritten += chunk.length;
      const late = this.destroyed && 'Cannot call write after a stream was destroyed';
      done(error ?? (late ? nodeError(Error, 'ERR_STREAM_DESTROYED', late) : null));
    });
    if (this.pos !== undefined) this.pos += chunk.length;
  }

  _writev(writes, done) {
    this._write(Buffer.concat(writes.map(({ chunk }) => chunk)), 'buffer', done);
  }

  _destroy(error, done) {
    this.#file.close(error, done, this.flush);
  }

  close(callback) {
    if (callback) {
      if (this.closed) return void queueTick('stream', callback);
      this.on('close', callback);
    }
    if (!this._writableState.autoDestroy) this.on('finish', this.destroy);
    this.end();
  }
}
