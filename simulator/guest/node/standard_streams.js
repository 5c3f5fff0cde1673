// process.stdout and process.stderr, as they are when both are pipes.
import { invalidArgType, nodeError } from '../core/codes.js';
import { bytesOf, encodingNamed, encodings } from './encodings.js';
import { EventEmitter } from './event_emitter.js';
import { print } from './stdio.js';
import { queueTick } from './ticks.js';
import types from './types.js';

function textOf(chunk, encoding) {
  if (typeof chunk === 'string') return encoding ? encodings.utf8.decode(encodingNamed(encoding).encode(chunk)) : chunk;
  if (types.isArrayBufferView(chunk)) return encodings.utf8.decode(bytesOf(chunk));
  if (chunk === null) throw nodeError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  throw invalidArgType('chunk', ['string', 'Buffer', 'TypedArray', 'DataView'], chunk);
}

class Socket extends EventEmitter {
  #name;
  writable = true;

  constructor(name, fd) {
    super();
    this.#name = name;
    this.fd = fd;
  }

  /** The write itself is synchronous, so its callback comes from a tick. */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    print(this.#name, textOf(chunk, encoding));
    if (typeof callback === 'function') queueTick(`process.${this.#name}.write`, callback, [null]);
    return true;
  }
}

export const stdout = new Socket('stdout', 1);
export const stderr = new Socket('stderr', 2);
