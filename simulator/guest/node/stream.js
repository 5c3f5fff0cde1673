// node:stream: npm's readable-stream, as ports/stream_patches.mjs amends it. Import it only from a lazy bundle.
import loadAdapters from 'lazy:./web_stream_adapters.js';
import Stream from 'readable-stream/lib/stream.js';
import { AbortError } from '../core/codes.js';
import { becomeStreams } from './stream_later.js';
import { queueTick } from './ticks.js';

export const { addAbortSignal, Duplex, finished, pipeline, Readable, Transform, Writable } = Stream;

/** One end of a `duplexPair`. A write is finished when the other end asks for more. */
class DuplexSide extends Duplex {
  #other;
  #unblock;

  static pair(options) {
    const [one, other] = [new DuplexSide(options), new DuplexSide(options)];
    [one.#other, other.#other] = [other, one];
    return [one, other];
  }

  _read() {
    const unblock = this.#unblock;
    this.#unblock = undefined;
    unblock?.();
  }

  _write(chunk, encoding, done) {
    if (chunk.length === 0) return queueTick('stream', done);
    this.#other.push(chunk);
    this.#other.#unblock = done;
  }

  _final(done) {
    this.#other.on('end', done).push(null);
  }

  _destroy(error, done) {
    const other = this.#other;
    if (!other.destroyed) queueTick('stream', () => other.destroyed || (error ? other.destroy() : other.push(null)));
    done(error);
  }
}

Writable.prototype[Symbol.asyncDispose] = async function () {
  if (!this.destroyed) this.destroy(this.writableFinished ? null : new AbortError());
  await new Promise((resolve, reject) => {
    finished(this, (error) => (error && error.name !== 'AbortError' ? reject(error) : resolve()));
  });
};

for (const Class of [Readable, Writable, Duplex]) {
  for (const way of ['fromWeb', 'toWeb']) Class[way] = (...values) => loadAdapters()[way][Class.name](...values);
}

delete Readable.prototype.asIndexedPairs;
Object.assign(Stream, { duplexPair: DuplexSide.pair, _isUint8Array: ArrayBuffer.isView });
becomeStreams(Stream);

export { Stream };
export default Stream;
