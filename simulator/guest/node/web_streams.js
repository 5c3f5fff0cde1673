// stream/web: npm's web-streams-polyfill, and the transforms that Node has beside it.
import loadZlib from 'lazy:./zlib_streams.js';
import loadAdapters from 'lazy:./web_stream_adapters.js';
import * as polyfill from 'web-streams-polyfill';
import { invalidArgValue } from '../core/codes.js';
import { unsupported } from '../core/stack.js';
import { inspect } from './inspect.js';
import { TextDecoder, TextEncoder } from './text_coders.js';

export const { ReadableStream, WritableStream } = polyfill;

for (const { prototype } of [ReadableStream, WritableStream]) {
  const watch = () => unsupported('stream.finished and stream.addAbortSignal on a web stream');
  for (const name of ['isClosedPromise', 'controllerErrorFunction']) {
    Object.defineProperty(prototype, Symbol.for(`nodejs.webstream.${name}`), { get: watch });
  }
  prototype[inspect.custom] = function (depth, options) {
    const more = this instanceof ReadableStream && {
      supportsBYOB: this._readableStreamController instanceof polyfill.ReadableByteStreamController,
    };
    const fields = { locked: this.locked, state: this._state, ...more };
    return depth < 0 ? this : `${this.constructor.name} ${inspect(fields, options)}`;
  };
}

class Pair {
  #ends;

  constructor(ends) {
    this.#ends = ends;
  }

  get readable() {
    return this.#ends.readable;
  }

  get writable() {
    return this.#ends.writable;
  }
}

/** A transform that leaves out empty results. `convert` gets no chunk at the end. */
function converting(convert) {
  const give = (controller, result) => void (result.length && controller.enqueue(result));
  return new polyfill.TransformStream({
    transform: (chunk, controller) => give(controller, convert(chunk, false)),
    flush: (controller) => give(controller, convert(undefined, true)),
  });
}

class TextDecoderStream extends Pair {
  constructor(encoding, options) {
    const decoder = new TextDecoder(encoding, options);
    super(converting((chunk, last) => decoder.decode(chunk, { stream: !last })));
    this.encoding = decoder.encoding;
  }
}

class TextEncoderStream extends Pair {
  encoding = 'utf-8';

  constructor() {
    let half = ''; // of a surrogate pair that the next chunk may complete
    super(
      converting((chunk, last) => {
        const text = last ? half : `${half}${chunk}`;
        half = !last && /[\ud800-\udbff]/.test(text.at(-1)) ? text.at(-1) : '';
        return new TextEncoder().encode(text.slice(0, text.length - half.length));
      }),
    );
  }
}

const FORMATS = {
  __proto__: null,
  gzip: ['Gzip', 'Gunzip'],
  deflate: ['Deflate', 'Inflate'],
  'deflate-raw': ['DeflateRaw', 'InflateRaw'],
  brotli: ['BrotliCompress', 'BrotliDecompress'],
};

function zlibPair(format, direction) {
  if (!FORMATS[format]) throw invalidArgValue('format', format);
  const Class = loadZlib().classes[FORMATS[format][direction]];
  return loadAdapters().toWeb.Duplex(new Class());
}

class CompressionStream extends Pair {
  constructor(format) {
    super(zlibPair(format, 0));
  }
}

class DecompressionStream extends Pair {
  constructor(format) {
    super(zlibPair(format, 1));
  }
}

export default { ...polyfill, TextDecoderStream, TextEncoderStream, CompressionStream, DecompressionStream };
