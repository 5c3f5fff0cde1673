// process.stdout and process.stderr, as they are when both are pipes, and process.stdin.
import { invalidArgType, nodeError } from '../core/codes.js';
import { call } from '../core/host.js';
import { hold } from '../core/tasks.js';
import { builtin } from './builtins.js';
import { bytesOf, encodingNamed, encodings } from './encodings.js';
import { EventEmitter } from './event_emitter.js';
import { print } from './stdio.js';
import { streamLater } from './stream_later.js';
import { queueTick } from './ticks.js';
import types from './types.js';

function textOf(chunk, encoding) {
  if (typeof chunk === 'string') return encoding ? encodings.utf8.decode(encodingNamed(encoding).encode(chunk)) : chunk;
  if (types.isArrayBufferView(chunk)) return encodings.utf8.decode(bytesOf(chunk));
  if (chunk === null) throw nodeError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  throw invalidArgType('chunk', ['string', 'Buffer', 'TypedArray', 'DataView'], chunk);
}

let inWorker = false;

/** A worker's text goes to its parent, and a write is unfinished until the parent has asked for more. */
export function writeToParent() {
  inWorker = true;
}

class Socket extends EventEmitter {
  #name;
  #corked = 0;
  writable = true;

  constructor(name, fd) {
    super();
    this.#name = name;
    this.fd = fd;
  }

  get writableLength() {
    return (inWorker ? call('write.unfinished', this.#name) : 0) + (this.#corked && this._writableState.length);
  }

  /** On the main thread the write itself is synchronous, so its callback comes from a tick. */
  write(chunk, encoding, callback) {
    if (this.#corked) return super.write(chunk, encoding, callback);
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    const done = typeof callback === 'function' && callback;
    print(this.#name, textOf(chunk, encoding), done && inWorker ? hold(() => done(null)) : 0);
    if (done && !inWorker) queueTick(`process.${this.#name}.write`, done, [null]);
    return true;
  }

  cork() {
    this.#corked = ++this._writableState.corked;
  }

  uncork() {
    if (this.#corked) super.uncork();
    this.#corked = this.writableCorked;
  }

  _write(chunk, encoding, done) {
    print(this.#name, textOf(chunk));
    done();
  }

  /** These streams never close for good. */
  _destroy(error, done) {
    done(error);
    this._undestroy();
  }
}

streamLater(Socket, 'Writable');

/** A program has no input: its stdin is /dev/null, which Node reads as it does a file. */
class ReadStream {
  fd = 0;

  _read() {
    builtin('fs').read(this.fd, () => this.push(null));
  }
}

streamLater(ReadStream, 'Readable');

export const stdin = new ReadStream();
export const stdout = new Socket('stdout', 1);
export const stderr = new Socket('stderr', 2);
