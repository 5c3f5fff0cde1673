// Reading HTTP: npm's http-parser-js, and the IncomingMessage that it fills.
import { HTTPParser } from 'http-parser-js';
import { send } from '../core/host.js';
import { handleOf } from './net.js';
import { finished, Readable } from './stream.js';
import { queueTick } from './ticks.js';

export const MAX_HEADER_SIZE = 16384;

/** Of these, Node keeps the first and drops any others. */
const SINGLE = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

HTTPParser.encoding = 'latin1';

export const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

function distinct(raw) {
  const lists = { __proto__: null };
  for (let i = 0; i < raw.length; i += 2) (lists[raw[i].toLowerCase()] ??= []).push(raw[i + 1]);
  return lists;
}

function joined(raw) {
  const join = (name, all) => (SINGLE.has(name) ? all[0] : all.join(name === 'cookie' ? '; ' : ', '));
  const lists = Object.entries(distinct(raw));
  return Object.fromEntries(lists.map(([name, all]) => [name, name === 'set-cookie' ? all : join(name, all)]));
}

export class IncomingMessage extends Readable {
  httpVersionMajor = null;
  httpVersionMinor = null;
  httpVersion = null;
  complete = false;
  headers = {};
  rawHeaders = [];
  trailers = {};
  rawTrailers = [];
  aborted = false;
  upgrade = null;
  url = '';
  method = null;
  statusCode = null;
  statusMessage = null;
  // node:stream recognises a request by these two.
  _consuming = false;
  _dumped = false;

  constructor(socket) {
    super({ highWaterMark: socket?.readableHighWaterMark });
    this.socket = socket;
    this._readableState.readingMore = true; // nothing is read ahead until the program asks
  }

  get connection() {
    return this.socket;
  }

  get headersDistinct() {
    return distinct(this.rawHeaders);
  }

  get trailersDistinct() {
    return distinct(this.rawTrailers);
  }

  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(delay);
    return this;
  }

  _read() {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    if (this.socket?.readable) this.socket.resume();
  }

  /** The error is emitted only to a program that listens for it. */
  _destroy(error, done) {
    const finish = (cause) => queueTick('http', () => done(this.listenerCount('error') ? cause : null));
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    if (!this.aborted || !this.socket || this.socket.destroyed) return finish(error);
    this.socket.destroy(error);
    return finished(this.socket, () => finish(error));
  }

  /** Throw the body away. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    this.resume();
  }
}

function parseError({ code, message }, isServer) {
  const known = {
    'max header size exceeded': ['HPE_HEADER_OVERFLOW', 'Header overflow'],
    'invalid state for EOF': ['HPE_INVALID_EOF_STATE', 'Invalid EOF state'],
  };
  const first = isServer
    ? ['HPE_INVALID_METHOD', 'Invalid method encountered']
    : ['HPE_INVALID_CONSTANT', 'Expected HTTP/, RTSP/ or ICE/'];
  const [ours, reason] = known[message] ?? (code && code !== 'HPE_INVALID_CONSTANT' ? [code, 'Invalid header'] : first);
  return Object.assign(new Error(`Parse Error: ${reason}`), { code: ours, reason });
}

/**
 * Turns a socket's bytes into messages. Its `owner` has:
 *   isServer, Message         which kind to expect, and its class
 *   isBodiless                true for the response to HEAD
 *   takesUpgrade(message)     whether the connection leaves HTTP after this message
 *   onMessage(message, keepAlive), onUpgrade(message, rest), onError(error)
 */
export class MessageReader {
  #socket;
  #owner;
  #parser;
  #message;
  #upgraded;
  /** What the parser has found, to be acted on in order. A step that returns true was a piece of a body. */
  #steps = [];
  /** Whether it is between two messages. */
  idle = false;

  constructor(socket, owner) {
    [this.#socket, this.#owner] = [socket, owner];
    const parser = (this.#parser = new HTTPParser(owner.isServer ? HTTPParser.REQUEST : HTTPParser.RESPONSE));
    parser.maxHeaderSize = Infinity; // it would count a body's bytes too
    parser[HTTPParser.kOnHeadersComplete] = (head) => this.#begin(head);
    parser[HTTPParser.kOnHeaders] = (raw) => Object.assign(this.#message, { rawTrailers: raw, trailers: joined(raw) });
    parser[HTTPParser.kOnBody] = (bytes) => this.#later((message) => this.#addBody(message, bytes));
    parser[HTTPParser.kOnMessageComplete] = () => this.#later((message) => this.#complete(message));
  }

  #later(step) {
    const message = this.#message;
    this.#steps.push(() => step(message));
  }

  /** The result tells the parser to read a body (0), to expect none (1), or to stop (2). */
  #begin({ headers, versionMajor, versionMinor, method, url, statusCode, statusMessage, upgrade, shouldKeepAlive }) {
    const owner = this.#owner;
    if (headers.join('').length + (url?.length ?? 0) > MAX_HEADER_SIZE) {
      this.#message = null;
      this.#fail({ message: 'max header size exceeded' });
      return 2;
    }
    send('http.step', owner.isServer ? 'take request' : 'take response');
    const message = (this.#message = new owner.Message(this.#socket));
    Object.assign(
      message,
      owner.isServer ? { method: HTTPParser.methods[method], url } : { statusCode, statusMessage },
    );
    message.httpVersion = `${(message.httpVersionMajor = versionMajor)}.${(message.httpVersionMinor = versionMinor)}`;
    message.headers = joined((message.rawHeaders = headers));
    message.upgrade = owner.takesUpgrade(message, upgrade);
    if (message.upgrade) {
      this.#upgraded = message;
      return 2;
    }
    this.#later(() => {
      this.idle = false;
      owner.onMessage(message, shouldKeepAlive || (owner.isBodiless && message.headers.connection === 'keep-alive'));
    });
    return owner.isBodiless ? 1 : 0;
  }

  #addBody(message, bytes) {
    if (!message._dumped && !message.push(bytes)) this.#socket.pause();
    return true;
  }

  #complete(message) {
    if (!message) return;
    this.idle = message.complete = true;
    message.push(null);
    if (this.#socket.readable && !message.upgrade) this.#socket.resume();
  }

  #fail(error) {
    this.#later(() => void this.#owner.onError(parseError(error, this.#owner.isServer)));
  }

  #play() {
    while (this.#steps.length) {
      // A server's parser is called by libuv, not by JavaScript, so the queues drain after each piece of a body.
      const handle = this.#steps.shift()() && this.#owner.isServer && handleOf(this.#socket);
      if (handle) return handle.afterDrain(() => this.#play());
    }
  }

  feed(bytes) {
    this.idle = false;
    const parsed = this.#parser.execute(bytes);
    if (typeof parsed !== 'number') this.#fail(parsed);
    else if (this.#upgraded) this.#later((message) => void this.#owner.onUpgrade(message, bytes.subarray(parsed)));
    this.#play();
  }

  /** The stream has ended. False if that was in the middle of a message. */
  finish() {
    const error = this.#parser.finish();
    if (error && this.#owner.isServer) this.#fail(error);
    this.#play();
    return !error;
  }
}
