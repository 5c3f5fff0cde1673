// net.Socket: a stream over a handle.
import { invalidArgType, nodeError, validateFunction, validateNumber, validateString } from '../core/codes.js';
import { unsupported } from '../core/stack.js';
import { Buffer } from './buffer.js';
import dns, { familyOf } from './dns.js';
import { Handle, systemError } from './handle.js';
import { inspect } from './inspect.js';
import { Duplex } from './stream.js';
import { queueTick } from './ticks.js';
import { clearTimer, Timeout } from './timers.js';

const toBytes = ({ chunk, encoding }) => (typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk);
const sizeOf = ({ chunk, encoding }) => Buffer.byteLength(chunk, encoding);

export function toPort(port, name) {
  const written = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  if (written && +port === +port >>> 0 && port <= 0xffff) return +port;
  const message = `${name} should be >= 0 and < 65536. Received type ${typeof port} (${inspect(port)}).`;
  throw nodeError(RangeError, 'ERR_SOCKET_BAD_PORT', message);
}

/** The options and callback of `connect` or `listen`, however they were given. */
export function toOptions(values) {
  const [first, second] = values;
  const callback = typeof values.at(-1) === 'function' ? values.at(-1) : null;
  if (typeof first === 'object' && first) return [first, callback];
  if (typeof first === 'string' && !(Number(first) >= 0)) return [{ path: first }, callback];
  return [{ port: first === callback ? undefined : first, host: typeof second === 'string' ? second : null }, callback];
}

function connectError(code, address, port) {
  const local = code === 'ENETUNREACH' ? ` - Local (${address.includes(':') ? '::' : '0.0.0.0'}:0)` : '';
  if (port === undefined) return systemError('connect', code, ` ${address}`, { address });
  return systemError('connect', code, ` ${address}:${port}${local}`, { address, port });
}

function writeAfterEnd(chunk, encoding, callback) {
  if (!this.writableEnded) return Duplex.prototype.write.call(this, chunk, encoding, callback);
  const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
  const done = typeof encoding === 'function' ? encoding : callback;
  if (typeof done === 'function') queueTick('socket.write', done, [error]);
  this.destroy(error);
  return false;
}

/** For the modules that build on sockets. */
export let handleOf;

export class Socket extends Duplex {
  #handle = null;
  #onDestroy;
  #timer;
  #sent = 0;
  #waiting = 0;
  #resets = false;
  #refd = true;
  #remote;
  #mapsAddresses = false;
  connecting = false;
  bytesRead = 0;
  server = null;

  /** Only a server passes `accepted`. */
  constructor(options = {}, accepted = undefined) {
    if (options.fd !== undefined || options.onread) unsupported('the options fd and onread of net.Socket');
    const allowHalfOpen = Boolean(options.allowHalfOpen);
    super({ ...options, allowHalfOpen, emitClose: false, autoDestroy: true, decodeStrings: false });
    this.on('end', () => {
      if (!this.allowHalfOpen) this.write = writeAfterEnd;
    });
    if (!accepted) return;
    this.#onDestroy = accepted.onDestroy;
    this.#mapsAddresses = accepted.mapsAddresses;
    this.#remote = accepted.handle.remote;
    this.#attach(accepted.handle);
    if (options.pauseOnCreate) this.readableFlowing = false;
    else this.read(0);
  }

  static {
    handleOf = (socket) => (#handle in socket ? socket.#handle : null);
  }

  #attach(handle) {
    this.#handle = handle;
    handle.on.data = (bytes) => {
      this.#timer?.refresh();
      this.bytesRead += bytes.length;
      if (!this.push(bytes)) handle.read(false);
    };
    handle.on.end = (code) => {
      if (code) return this.destroy(handle.blame(systemError('read', code)));
      this.push(null);
      return super.read(0);
    };
  }

  connect(...values) {
    const [options, callback] = toOptions(values);
    if (options.port === undefined && !options.path) {
      throw nodeError(TypeError, 'ERR_MISSING_ARGS', 'The "options" or "port" or "path" argument must be specified');
    }
    if (callback) this.once('connect', callback);
    delete this.write;
    if (this.destroyed) this._undestroy();
    const handle = this.#handle ?? new Handle();
    this.#attach(handle);
    this.#timer?.refresh();
    this.connecting = true;
    if (options.path) {
      validateString(options.path, 'options.path');
      this.#try(handle, [options.path]);
    } else {
      this.#resolve(handle, options);
    }
    return this;
  }

  /** An IP address needs no trip to the pool. */
  #resolve(handle, { port: given, host: name, family, lookup = dns.lookup }) {
    const host = name || 'localhost';
    if (typeof given !== 'number' && typeof given !== 'string') {
      throw invalidArgType('options.port', ['number', 'string'], given);
    }
    const port = toPort(given, 'Port');
    validateString(host, 'options.host');
    if (familyOf(host)) return queueTick('net.connect', () => this.#try(handle, [host], port));
    return lookup(host, { family, all: true }, (error, found) => {
      for (const one of error ? [{}] : found) this.emit('lookup', error, one.address, one.family, host);
      if (error) queueTick('net.connect', () => this.destroy(error));
      else
        this.#try(
          handle,
          Array.from(found, (one) => one.address),
          port,
        );
    });
  }

  #try(handle, addresses, port) {
    if (!this.connecting) return;
    const errors = [];
    const address = addresses.find((one) => {
      const code = handle.connect(one, port);
      if (code) errors.push(connectError(code, one, port));
      return !code;
    });
    const fail = (error) => this.destroy(handle.blame(error));
    handle.on.connect = (code) => (code ? fail(connectError(code, address, port)) : this.#connected());
    if (address !== undefined) return;
    fail(errors.length > 1 ? Object.assign(new AggregateError(errors), { code: errors[0].code }) : errors[0]);
  }

  #connected() {
    this.connecting = false;
    this.#remote = this.#handle.remote;
    if (!this.#refd) this.#handle.ref(false);
    this.#timer?.refresh();
    this.emit('connect');
    this.emit('ready');
    if (!this.isPaused()) this.read(0);
  }

  #startReading() {
    if (!this.connecting && !this._readableState.ended) this.#handle?.read(true);
  }

  read(size) {
    this.#startReading();
    return super.read(size);
  }

  resume() {
    this.#startReading();
    return super.resume();
  }

  _read() {
    if (this.connecting || !this.#handle) this.once('connect', () => this.#startReading());
    else this.#startReading();
  }

  _write(chunk, encoding, done) {
    this._writev([{ chunk, encoding }], done);
  }

  _writev(chunks, done) {
    const handle = this.#handle;
    if (this.connecting) return this.#writeOnceConnected(chunks, done);
    if (!handle) return done(nodeError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    const bytes = chunks.length > 1 ? Buffer.concat(chunks.map(toBytes)) : toBytes(chunks[0]);
    this.#sent += bytes.length;
    this.#timer?.refresh();
    return handle.write(bytes, (code) => done(code && !this.destroyed ? systemError('write', code) : null));
  }

  #writeOnceConnected(chunks, done) {
    const message = 'Socket closed before the connection was established';
    const fail = () => done(nodeError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
    this.#waiting = chunks.reduce((sum, one) => sum + sizeOf(one), 0);
    this.once('close', fail).once('connect', () => {
      this.off('close', fail);
      this.#waiting = 0;
      this._writev(chunks, done);
    });
  }

  _final(done) {
    if (this.connecting) this.once('connect', () => this._final(done));
    else if (this.#handle) this.#handle.shutDown(() => done());
    else done();
  }

  _destroy(error, done) {
    const handle = this.#handle;
    this.connecting = false;
    this.#handle = null;
    this.#stopTimer();
    handle?.close(() => this.emit('close', Boolean(error)), this.#resets);
    done(error);
    if (!handle) queueTick('socket.destroy', () => this.emit('close'));
    this.#onDestroy?.();
  }

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  }

  resetAndDestroy() {
    if (this.connecting) return this.once('connect', () => this.resetAndDestroy());
    this.#resets = true;
    return this.destroy();
  }

  #stopTimer() {
    clearTimer(this.#timer);
    this.#timer = undefined;
  }

  setTimeout(delay, callback) {
    if (this.destroyed) return this;
    validateNumber(delay, 'msecs', 0);
    if (callback !== undefined) validateFunction(callback, 'callback');
    this.timeout = delay;
    this.#stopTimer();
    if (delay) this.#timer = new Timeout('socket.setTimeout', () => this.emit('timeout'), delay, [], false, false);
    if (callback) this[delay ? 'once' : 'off']('timeout', callback);
    return this;
  }

  // Over loopback, neither Nagle's algorithm nor keep-alive probes have anything to wait for.
  setNoDelay() {
    return this;
  }

  setKeepAlive() {
    return this;
  }

  ref() {
    this.#refd = true;
    this.#handle?.ref(true);
    return this;
  }

  unref() {
    this.#refd = false;
    this.#handle?.ref(false);
    return this;
  }

  address() {
    const local = this.#handle?.local;
    return typeof local === 'object' ? { ...this.#asSeen(local) } : {};
  }

  /** A server that listens on every address sees IPv4 ones in their IPv6 form. */
  #asSeen(address) {
    if (!this.#mapsAddresses || address?.family !== 'IPv4') return address;
    return { address: `::ffff:${address.address}`, family: 'IPv6', port: address.port };
  }

  get pending() {
    return !this.#handle || this.connecting;
  }

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  }

  get bufferSize() {
    return this.#handle ? this.writableLength : undefined;
  }

  get bytesWritten() {
    return this.writableBuffer.reduce((sum, one) => sum + sizeOf(one), this.#sent + this.#waiting);
  }

  static {
    for (const [name, field] of Object.entries({ Address: 'address', Port: 'port', Family: 'family' })) {
      const define = (side, get) => Object.defineProperty(this.prototype, side + name, { get, configurable: true });
      define('local', function () {
        return this.address()[field];
      });
      define('remote', function () {
        return this.#asSeen(this.#remote)?.[field];
      });
    }
  }
}

export function connect(...values) {
  const [options] = toOptions(values);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(...values);
}
