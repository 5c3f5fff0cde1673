// Node's character encodings. Each can `encode` a string as a Uint8Array, and `decode` one.
import { nodeError } from '../core/codes.js';
import { decodeUtf8, encodeUtf8 } from '../core/natives.js';

const Bytes = Uint8Array;
const Units = Uint16Array;
const { apply } = Reflect;
const { fromCharCode } = String;
const { fromBase64, fromHex } = Uint8Array;
const { toBase64, toHex } = Uint8Array.prototype;
const CHUNK = 8192;

function fromCodes(codes) {
  let text = '';
  for (let i = 0; i < codes.length; i += CHUNK) text += apply(fromCharCode, undefined, codes.subarray(i, i + CHUNK));
  return text;
}

function toCodes(Type, text) {
  const codes = new Type(text.length);
  for (let i = 0; i < text.length; i++) codes[i] = text.charCodeAt(i);
  return codes;
}

/** Node takes either alphabet, skips what is in neither, and stops at the padding. */
function parseBase64(text) {
  try {
    return fromBase64(text);
  } catch {
    const digits = text
      .split('=')[0]
      .replaceAll('-', '+')
      .replaceAll('_', '/')
      .replace(/[^A-Za-z0-9+/]/g, '');
    return fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  }
}

/** Node stops at the first pair that is not hexadecimal. */
function parseHex(text) {
  try {
    return fromHex(text);
  } catch {
    return fromHex(text.slice(0, text.search(/[^0-9a-f]|$/i) & ~1));
  }
}

const decodeValid = (bytes) => (bytes.length ? decodeUtf8(bytes.buffer, bytes.byteOffset | 0, bytes.length | 0) : '');
const looksDamaged = (text) => text.includes('\ufffd') || !text.isWellFormed();

/** How many bytes the UTF-8 sequence that starts with `lead` has; 0 if none starts so. */
export const sequenceLength = (lead) =>
  lead < 0x80 ? 1 : lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;

/** UTF-8 with one U+FFFD for each broken sequence. The engine counts them differently from V8. */
function mended(bytes) {
  const result = new Bytes(bytes.length * 3);
  let size = 0;
  for (let start = 0, end = 1; start < bytes.length; start = end++) {
    const lead = bytes[start];
    const wanted = start + sequenceLength(lead);
    let low = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
    let high = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
    for (; end < wanted && bytes[end] >= low && bytes[end] <= high; low = 0x80, high = 0xbf) end++;
    if (end === wanted) {
      while (start < end) result[size++] = bytes[start++];
    } else {
      result[size++] = 0xef;
      result[size++] = 0xbf;
      result[size++] = 0xbd;
    }
  }
  return result.subarray(0, size);
}

export const encodings = {
  utf8: {
    encode: (text) => new Bytes(encodeUtf8(text.toWellFormed())),
    decode(bytes) {
      const text = decodeValid(bytes);
      return looksDamaged(text) ? decodeValid(mended(bytes)) : text;
    },
  },
  utf16le: {
    encode: (text) => new Bytes(toCodes(Units, text).buffer),
    decode: (bytes) => fromCodes(new Units(new Bytes(bytes).buffer, 0, bytes.length >> 1)),
  },
  latin1: { encode: (text) => toCodes(Bytes, text), decode: fromCodes },
  ascii: {
    encode: (text) => toCodes(Bytes, text),
    decode: (bytes) => fromCodes(new Bytes(bytes).map((byte) => byte & 127)),
  },
  base64: { encode: parseBase64, decode: (bytes) => apply(toBase64, bytes, []) },
  base64url: {
    encode: parseBase64,
    decode: (bytes) => apply(toBase64, bytes, [{ alphabet: 'base64url', omitPadding: true }]),
  },
  hex: { encode: parseHex, decode: (bytes) => apply(toHex, bytes, []) },
};

const NAMES = {
  __proto__: null,
  ...Object.fromEntries(Object.keys(encodings).map((name) => [name, name])),
  'utf-8': 'utf8',
  'utf-16le': 'utf16le',
  ucs2: 'utf16le',
  'ucs-2': 'utf16le',
  binary: 'latin1',
};

/** The key in `encodings` for any spelling of a name, or undefined. No name means UTF-8. */
export const normalizeEncoding = (name) => ((name ?? '') === '' ? 'utf8' : NAMES[`${name}`.toLowerCase()]);

export function encodingNamed(name) {
  const encoding = encodings[normalizeEncoding(name)];
  if (encoding) return encoding;
  throw nodeError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${name}`);
}

/** The bytes of an ArrayBuffer or of any view, without a copy. */
export const bytesOf = (data) =>
  ArrayBuffer.isView(data) ? new Bytes(data.buffer, data.byteOffset, data.byteLength) : new Bytes(data);

/** Whether decoding `bytes` as UTF-8 loses nothing. */
export function isUtf8(bytes) {
  return !looksDamaged(decodeValid(bytes)) || encodings.hex.decode(mended(bytes)) === encodings.hex.decode(bytes);
}

/** The longest start of encoded UTF-8 that fits in `room` bytes and splits no character. */
export function fittingUtf8(bytes, room) {
  let end = room;
  while (end > 0 && (bytes[end] & 0xc0) === 0x80) end--;
  return bytes.subarray(0, end);
}
