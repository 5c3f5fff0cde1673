// zlib's streams. Each chunk takes a trip to the pool, and one more whenever the output buffer fills.
import { send } from '../core/host.js';
import { here } from '../core/stack.js';
import { Buffer } from './buffer.js';
import { standIn } from './gaps.js';
import { runWithCallback, toBuffer } from './pool_calls.js';
import { finished, Transform } from './stream.js';
import { queueTick } from './ticks.js';
import { chunkSizeOf, classNameOf, constants, setting, SETTINGS, zlibError } from './zlib.js';

const { Z_BLOCK, Z_FINISH, Z_FULL_FLUSH, Z_NO_FLUSH } = constants;
const NOTHING = Buffer.alloc(0);
/** `flush` writes an empty chunk, so that it takes its turn among the writes. */
const flushes = new WeakMap();
let lastNumber = 0;

class ZlibBase extends Transform {
  bytesWritten = 0;
  #number = ++lastNumber;
  #stack = here();
  #api;
  #settings;
  #chunkSize;
  #room;
  #eachFlush;
  /** The next trip, while it waits for the reader. */
  #stalled;

  constructor(name, options) {
    const [settings, chunkSize] = [SETTINGS[name](options), chunkSizeOf(options)];
    super({ ...options, flush: undefined, encoding: null, objectMode: false, writableObjectMode: false });
    [this.#api, this.#settings] = [`zlib.create${classNameOf(name)}`, settings];
    this.#room = this.#chunkSize = chunkSize;
    this.#eachFlush = setting(options, 'flush', Z_NO_FLUSH, Z_BLOCK, Z_NO_FLUSH);
  }

  #trip(input, flush, done) {
    const plan = {
      api: this.#api,
      values: [this.#number, input, flush, this.#room, ...this.#settings],
      result: toBuffer,
      error: zlibError,
      stack: this.#stack,
    };
    runWithCallback(plan, (error, output) => {
      if (error) return void this.destroy(error);
      this.bytesWritten += input.length;
      const wanted = this.destroyed || !output.length || this.push(output);
      this.#room -= output.length;
      if (this.destroyed || this.#room) return done();
      this.#room = this.#chunkSize;
      const next = () => this.#trip(NOTHING, flush, done);
      if (wanted) next();
      else this.#stalled = next;
    });
  }

  _read(size) {
    const stalled = this.#stalled;
    this.#stalled = undefined;
    if (stalled) stalled();
    else super._read(size);
  }

  _transform(chunk, encoding, done) {
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    this.#trip(chunk, isLast ? Z_FINISH : (flushes.get(chunk) ?? this.#eachFlush), done);
  }

  _flush(done) {
    this.#trip(NOTHING, Z_FINISH, done);
  }

  /** With a `_final` of its own, a transform emits 'finish' without waiting for `_flush`. */
  _final(done) {
    done();
  }

  _destroy(error, done) {
    send('zlib.close', this.#number);
    done(error);
  }

  flush(kind, callback) {
    if (typeof kind !== 'number') [kind, callback] = [Z_FULL_FLUSH, kind ?? callback];
    if (!this.writableEnded) {
      const marker = Buffer.alloc(0);
      flushes.set(marker, kind);
      this.write(marker, callback);
    } else if (callback && this.writableFinished) {
      queueTick('stream', callback);
    } else if (callback) {
      this.once('end', callback);
    }
  }

  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  }
}

for (const name of ['params', 'reset']) ZlibBase.prototype[name] = standIn(`zlib.Zlib.${name}`);

/** By name, such as `Gzip`. */
export const classes = {};

for (const api of Object.keys(SETTINGS)) {
  const name = classNameOf(api);
  classes[name] = class extends ZlibBase {
    constructor(options) {
      super(api, options);
    }
  };
  Object.defineProperty(classes[name], 'name', { value: name });
}
