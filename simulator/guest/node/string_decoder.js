// node:string_decoder: text from chunks that may end in the middle of a character.
import { invalidArgType } from '../core/codes.js';
import { bytesOf, encodingNamed, normalizeEncoding, sequenceLength } from './encodings.js';
import types from './types.js';

const Bytes = Uint8Array;
const NOTHING = new Bytes(0);

/** How many bytes at the end need more bytes after them. */
function unfinished(bytes, encoding) {
  const { length } = bytes;
  if (encoding === 'utf16le') return length % 2 || ((bytes[length - 1] & 0xfc) === 0xd8 ? 2 : 0);
  if (encoding.startsWith('base64')) return length % 3;
  for (let count = 1; encoding === 'utf8' && count <= Math.min(3, length); count++) {
    if ((bytes[length - count] & 0xc0) !== 0x80) return sequenceLength(bytes[length - count]) > count ? count : 0;
  }
  return 0;
}

/** The bytes of a series of chunks, cut only between characters. */
export class WholeCharacters {
  #encoding;
  #waiting = NOTHING;

  constructor(encoding) {
    this.#encoding = encoding;
  }

  take(chunk, isLast) {
    const bytes = new Bytes(this.#waiting.length + chunk.length);
    bytes.set(this.#waiting);
    bytes.set(chunk, this.#waiting.length);
    const end = bytes.length - (isLast ? 0 : unfinished(bytes, this.#encoding));
    this.#waiting = bytes.slice(end);
    return bytes.subarray(0, end);
  }
}

class StringDecoder {
  #codec;
  #characters;

  constructor(encoding) {
    this.#codec = encodingNamed(encoding);
    this.encoding = normalizeEncoding(encoding);
    this.#characters = new WholeCharacters(this.encoding);
  }

  write(chunk) {
    if (typeof chunk === 'string') return chunk;
    if (!types.isArrayBufferView(chunk)) throw invalidArgType('buf', ['Buffer', 'TypedArray', 'DataView'], chunk);
    return this.#codec.decode(this.#characters.take(bytesOf(chunk), false));
  }

  end(chunk = '') {
    return this.write(chunk) + this.#codec.decode(this.#characters.take(NOTHING, true));
  }
}

export default { StringDecoder };
