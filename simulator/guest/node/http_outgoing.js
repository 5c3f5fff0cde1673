// Writing HTTP: what a server's response and a client's request have in common.
import { invalidArgType, invalidArgValue, nodeError } from '../core/codes.js';
import { call, send } from '../core/host.js';
import { Buffer } from './buffer.js';
import { EPOCH } from './clock.js';
import { Stream } from './stream.js';
import { queueTick } from './ticks.js';
import types from './types.js';

const NativeDate = Date;
const EMPTY = Buffer.alloc(0);
const latin1 = (text) => Buffer.from(text, 'latin1');

export function validateToken(name, label) {
  if (typeof name === 'string' && /^[\w!#$%&'*+.^`|~-]+$/.test(name)) return;
  throw nodeError(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${name}"]`);
}

export const validateHeaderName = (name, label = 'Header name') => validateToken(name, label);

export function validateHeaderValue(name, value) {
  if (value === undefined) {
    throw nodeError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  }
  if (/[^\t\x20-\x7e\x80-\xff]/.test(value)) {
    throw nodeError(TypeError, 'ERR_INVALID_CHAR', `Invalid character in header content ["${name}"]`);
  }
}

/** Pairs of a name and a value, from an object, a list of pairs, or a flat list. */
export function headerPairs(headers) {
  if (!Array.isArray(headers)) return Object.entries(headers ?? {});
  if (Array.isArray(headers[0])) return headers;
  if (headers.length % 2) throw invalidArgValue('headers', headers);
  return headers.flatMap((name, i) => (i % 2 ? [] : [[name, headers[i + 1]]]));
}

function headerLines(pairs) {
  return pairs.flatMap(([name, value]) => {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const values = Array.isArray(value) && name.toLowerCase() === 'cookie' ? [value.join('; ')] : [value].flat();
    return values.map((one) => `${name}: ${one}\r\n`);
  });
}

function toBytes(chunk, encoding) {
  if (typeof chunk === 'string') return Buffer.from(chunk, encoding ?? undefined);
  if (types.isUint8Array(chunk)) return chunk;
  if (chunk === null) throw nodeError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  throw invalidArgType('chunk', ['string', 'Buffer', 'Uint8Array'], chunk);
}

export function refuseOnceSent(message, verb) {
  if (!message._header) return;
  throw nodeError(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);
}

/** A subclass has `_implicitHeader`, which calls `_storeHeader`. */
export class OutgoingMessage extends Stream {
  /** By lower-case name: the name as given, and the value. */
  #headers = new Map();
  #removed = new Set();
  #trailers = '';
  /** Writes that wait for a socket, each with its callback. */
  #queued = [];
  #queuedSize = 0;
  #headerSent = false;
  #corks = 0;
  /** The whole body's size, if `end` got all of it. */
  #length = null;
  writable = true;
  destroyed = false;
  finished = false;
  writableNeedDrain = false;
  errored = null;
  chunkedEncoding = false;
  shouldKeepAlive = true;
  useChunkedEncodingByDefault = true;
  sendDate = false;
  socket = null;
  _header = null;
  _hasBody = true;
  /** Whether the connection ends with this message. */
  _last = false;
  _keepAliveTimeout = 0;
  // node:stream recognises such a message by these four.
  _closed = false;
  _defaultKeepAlive = true;
  _removedConnection = false;
  _removedContLen = false;

  get connection() {
    return this.socket;
  }

  get headersSent() {
    return Boolean(this._header);
  }

  get closed() {
    return this._closed;
  }

  get writableEnded() {
    return this.finished;
  }

  get writableFinished() {
    return this.finished && !this.writableLength;
  }

  get writableLength() {
    return this.#queuedSize + (this.socket?.writableLength ?? 0);
  }

  get writableHighWaterMark() {
    return this.socket?.writableHighWaterMark ?? Stream.getDefaultHighWaterMark(false);
  }

  get writableCorked() {
    return this.#corks;
  }

  get writableObjectMode() {
    return false;
  }

  setHeader(name, value) {
    refuseOnceSent(this, 'set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this.#headers.set(name.toLowerCase(), [name, value]);
    return this;
  }

  setHeaders(headers) {
    refuseOnceSent(this, 'set');
    if (typeof headers?.get !== 'function') throw invalidArgType('headers', ['Headers', 'Map'], headers);
    for (const [name, value] of headers) {
      this.setHeader(name, name === 'set-cookie' ? (headers.getSetCookie?.() ?? value) : value);
    }
    return this;
  }

  appendHeader(name, value) {
    refuseOnceSent(this, 'append');
    const old = this.#headers.get(`${name}`.toLowerCase());
    return old ? this.setHeader(old[0], [old[1], value].flat()) : this.setHeader(name, value);
  }

  #key(name) {
    if (typeof name !== 'string') throw invalidArgType('name', 'string', name);
    return name.toLowerCase();
  }

  getHeader(name) {
    return this.#headers.get(this.#key(name))?.[1];
  }

  hasHeader(name) {
    return this.#headers.has(this.#key(name));
  }

  removeHeader(name) {
    refuseOnceSent(this, 'remove');
    this.#headers.delete(this.#key(name));
    this.#removed.add(this.#key(name));
  }

  getHeaderNames() {
    return [...this.#headers.keys()];
  }

  getRawHeaderNames() {
    return [...this.#headers.values()].map(([name]) => name);
  }

  getHeaders() {
    return { __proto__: null, ...Object.fromEntries([...this.#headers].map(([key, [, value]]) => [key, value])) };
  }

  addTrailers(headers) {
    this.#trailers = headerLines(headerPairs(headers)).join('');
  }

  /** Fix the head of the message. It goes out with the first piece of the body. */
  _storeHeader(firstLine, pairs = [...this.#headers.values()]) {
    send('http.step', this.sendDate ? 'send response' : 'send request');
    const lines = headerLines(pairs);
    const given = new Map(pairs.map(([name, value]) => [name.toLowerCase(), `${value}`]));
    const isOurs = (name) => !given.has(name) && !this.#removed.has(name);
    if (this.sendDate && isOurs('date'))
      lines.push(`Date: ${new NativeDate(call('http.date') + EPOCH).toUTCString()}\r\n`);
    lines.push(...this.#connectionLines(given, isOurs), ...this.#framingLines(given, isOurs));
    this._header = `${firstLine}\r\n${lines.join('')}\r\n`;
    if (given.has('expect')) this.#send([]);
  }

  #connectionLines(given, isOurs) {
    if (given.has('connection')) this.shouldKeepAlive = !/\bclose\b/i.test(given.get('connection'));
    else this.shouldKeepAlive &&= given.has('content-length') || this.useChunkedEncodingByDefault || !!this.agent;
    this._last = !this.shouldKeepAlive;
    if (!isOurs('connection')) return [];
    if (this._last) return ['Connection: close\r\n'];
    const hints = this._keepAliveTimeout && !given.has('keep-alive');
    return [
      'Connection: keep-alive\r\n',
      hints ? `Keep-Alive: timeout=${Math.floor(this._keepAliveTimeout / 1000)}\r\n` : '',
    ];
  }

  #framingLines(given, isOurs) {
    this.chunkedEncoding = this._hasBody && /\bchunked\b/i.test(given.get('transfer-encoding'));
    if (given.has('content-length') || given.has('transfer-encoding') || !this._hasBody) return [];
    if (this.useChunkedEncodingByDefault) {
      if (this.#length !== null && isOurs('content-length') && !given.has('trailer')) {
        return [`Content-Length: ${this.#length}\r\n`];
      }
      if ((this.chunkedEncoding = isOurs('transfer-encoding'))) return ['Transfer-Encoding: chunked\r\n'];
    }
    this._last = true; // only the end of the connection can end this body
    return [];
  }

  #send(pieces, callback) {
    if (!this.#headerSent) pieces.unshift(latin1(this._header));
    this.#headerSent = true;
    const bytes = pieces.length > 1 ? Buffer.concat(pieces) : (pieces[0] ?? EMPTY);
    if (this.socket?.destroyed) return false;
    if (this.socket?._httpMessage === this && this.socket.writable) return this.socket.write(bytes, callback);
    this.#queued.push([bytes, callback]);
    return (this.#queuedSize += bytes.length) < this.writableHighWaterMark;
  }

  /** The message has been given a socket. */
  _flush() {
    const { socket } = this;
    if (!socket?.writable) return;
    for (let i = 0; i <= this.#corks; i++) socket.cork();
    for (const [bytes, callback] of this.#queued.splice(0)) socket.write(bytes, callback);
    this.#queuedSize = 0;
    socket.uncork();
    if (this.finished) this.emit('prefinish');
    else if (!socket.writableNeedDrain) this._drained();
  }

  _drained() {
    if (!this.writableNeedDrain || this.finished) return;
    this.writableNeedDrain = false;
    this.emit('drain');
  }

  _emitClose() {
    if (this._closed) return;
    this.destroyed = this._closed = true;
    this.emit('close');
  }

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this.#send([]);
  }

  #refuse(callback) {
    const error = this.finished
      ? nodeError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end')
      : nodeError(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed');
    const emits = !this.destroyed;
    queueTick('http', () => {
      callback?.(error);
      if (emits && !this._closed) this.emit('error', error);
    });
    return false;
  }

  #write(bytes, callback) {
    if (this.finished || this.destroyed) return this.#refuse(callback);
    if (!this._header) this._implicitHeader();
    if (!this._hasBody) {
      if (callback) queueTick('http', callback);
      return true;
    }
    // The writes of one tick go out together, and count towards the high-water mark until then.
    const { socket } = this;
    if (socket && !socket.writableCorked) {
      socket.cork();
      queueTick('http', () => socket.uncork());
    }
    const framed = this.chunkedEncoding && bytes.length;
    return this.#send(framed ? [latin1(`${bytes.length.toString(16)}\r\n`), bytes, latin1('\r\n')] : [bytes], callback);
  }

  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    const hasRoom = this.#write(toBytes(chunk, encoding), callback);
    if (!hasRoom) this.writableNeedDrain = true;
    return hasRoom;
  }

  end(...values) {
    const callback = typeof values.at(-1) === 'function' ? values.pop() : undefined;
    const bytes = values[0] ? toBytes(values[0], values[1]) : null;
    if (this.finished) return this.#endAgain(bytes, callback);
    this.socket?.cork();
    this.#length = bytes?.length ?? 0;
    if (bytes) this.#write(bytes);
    if (!this._header) this._implicitHeader();
    if (callback) this.once('finish', callback);
    const last = this.chunkedEncoding ? [latin1(`0\r\n${this.#trailers}\r\n`)] : [];
    this.#send(last, () => this.socket?._hadError || this.emit('finish'));
    while (this.socket?.writableCorked) this.socket.uncork();
    this.#corks = 0;
    this.finished = true;
    if (this.socket && !this.#queued.length) this.emit('prefinish');
    return this;
  }

  #endAgain(bytes, callback) {
    if (bytes) this.#refuse(callback);
    else if (callback && !this.writableFinished) this.on('finish', callback);
    else callback?.(nodeError(Error, 'ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'));
    return this;
  }

  cork() {
    this.#corks++;
    this.socket?.cork();
  }

  uncork() {
    if (!this.#corks) return;
    this.#corks--;
    this.socket?.uncork();
  }

  _withSocket(action) {
    if (this.socket) action(this.socket);
    else this.once('socket', action);
  }

  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback);
    this._withSocket((socket) => socket.setTimeout(delay));
    return this;
  }

  destroy(error) {
    if (this.destroyed) return this;
    [this.destroyed, this.errored] = [true, error];
    this._withSocket((socket) => socket.destroy(error));
    return this;
  }

  pipe() {
    this.emit('error', nodeError(Error, 'ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'));
  }
}
