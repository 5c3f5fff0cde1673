// TextEncoder, TextDecoder, atob and btoa.
import { invalidArgType, nodeError, validateString } from '../core/codes.js';
import { unsupported } from '../core/stack.js';
import { DOMException } from './dom_exception.js';
import { bytesOf, encodings, fittingUtf8, isUtf8, normalizeEncoding } from './encodings.js';
import { inspect, inspectAs } from './inspect.js';
import { WholeCharacters } from './string_decoder.js';
import types from './types.js';
import { webInterface } from './web_interface.js';

export class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(text = '') {
    return encodings.utf8.encode(`${text}`);
  }

  encodeInto(text, target) {
    validateString(text, 'src');
    if (!types.isUint8Array(target)) throw invalidArgType('dest', 'Uint8Array', target);
    const part = fittingUtf8(encodings.utf8.encode(text), target.length);
    target.set(part);
    return { read: encodings.utf8.decode(part).length, written: part.length };
  }

  [inspect.custom]() {
    return { encoding: this.encoding };
  }
}

const LABELS = { __proto__: null, utf8: 'utf-8', utf16le: 'utf-16le' };

export class TextDecoder {
  #name;
  #fatal;
  #ignoreBOM;
  #characters;
  #started = false;

  constructor(label = 'utf-8', options = undefined) {
    this.#name = normalizeEncoding(label);
    if (!(this.#name in LABELS)) unsupported(`TextDecoder for ${label}`);
    this.#fatal = !!options?.fatal;
    this.#ignoreBOM = !!options?.ignoreBOM;
    this.#characters = new WholeCharacters(this.#name);
  }

  get encoding() {
    return LABELS[this.#name];
  }

  get fatal() {
    return this.#fatal;
  }

  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  decode(input = new ArrayBuffer(0), options = undefined) {
    if (types.isProxy(input) && ArrayBuffer.isView(input)) input = input.slice(); // a view on shared memory
    if (!types.isArrayBufferView(input) && !types.isAnyArrayBuffer(input)) {
      const message = 'The "list" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.';
      throw nodeError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
    }
    const bytes = this.#characters.take(bytesOf(input), !options?.stream);
    const text = encodings[this.#name].decode(bytes);
    if (this.#fatal && !(this.#name === 'utf8' ? isUtf8(bytes) : text.isWellFormed())) {
      const message = `The encoded data was not valid for encoding ${this.encoding}`;
      throw nodeError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
    }
    const skip = !this.#started && !this.#ignoreBOM && text[0] === '\ufeff';
    this.#started = !!options?.stream && (this.#started || text !== '');
    return text.slice(+skip).toWellFormed();
  }

  [inspect.custom](depth, options) {
    const { encoding, fatal, ignoreBOM } = this;
    return inspectAs(this, { encoding, fatal, ignoreBOM }, depth, options);
  }
}

[TextEncoder, TextDecoder].forEach(webInterface);

const invalid = (message) => new DOMException(message, 'InvalidCharacterError');

export function btoa(data) {
  if (/[\u0100-\uffff]/.test(data)) throw invalid('Invalid character');
  return encodings.base64.decode(encodings.latin1.encode(`${data}`));
}

export function atob(data) {
  const padded = `${data}`.replace(/[\t\n\f\r ]/g, '');
  const digits = padded.length % 4 ? padded : padded.replace(/==?$/, '');
  if (/[^A-Za-z0-9+/]/.test(digits)) throw invalid('Invalid character');
  if (digits.length % 4 === 1) throw invalid('The string to be decoded is not correctly encoded.');
  return encodings.latin1.decode(encodings.base64.encode(digits));
}
