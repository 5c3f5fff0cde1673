// http.ClientRequest.
import { nodeError, validateNumber, validateString } from '../core/codes.js';
import { Buffer } from './buffer.js';
import { connectionReset, IncomingMessage, MessageReader } from './http_incoming.js';
import { headerPairs, OutgoingMessage, validateToken } from './http_outgoing.js';
import { addAbortSignal } from './stream.js';
import { queueTick } from './ticks.js';
import { isURL, URL } from './url.js';

const WITHOUT_BODY = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];

function optionsOf({ protocol, hostname, port, pathname, search, username, password }) {
  const auth = username || password ? `${decodeURIComponent(username)}:${decodeURIComponent(password)}` : undefined;
  return { protocol, hostname: hostname.replace(/^\[|]$/g, ''), port, path: pathname + search, auth };
}

/** The options and callback of `request`, from any of a URL, options and a callback. */
export function toRequestOptions(...values) {
  const callback = typeof values.at(-1) === 'function' ? values.pop() : undefined;
  const [first, more] = [typeof values[0] === 'string' ? new URL(values[0]) : values[0], values[1]];
  return [{ ...(isURL(first) ? optionsOf(first) : first), ...more }, callback];
}

export class ClientRequest extends OutgoingMessage {
  #listeners = [];
  res = null;
  aborted = false;
  reusedSocket = false;

  constructor(...values) {
    super();
    const [options, callback] = toRequestOptions(...values);
    const usual = options._defaultAgent ?? ClientRequest.defaultAgent();
    const agent = options.agent === false ? new usual.constructor() : (options.agent ?? usual);
    this.agent = options.createConnection && options.agent === undefined ? undefined : agent;
    this.#describe(options, agent);
    const port = options.port || agent.defaultPort;
    if (callback) this.once('response', callback);
    if (options.signal) addAbortSignal(options.signal, this);
    this.#setHeaders(options, +port === agent.defaultPort ? '' : `:${port}`);
    this.shouldKeepAlive = Boolean(this.agent) && (agent.keepAlive || Number.isFinite(agent.maxSockets));
    const place = { ...options, host: this.host, port, signal: undefined };
    if (this.agent) agent.addRequest(this, place);
    else this.onSocket(options.createConnection({ ...place, path: options.socketPath }));
  }

  #describe({ protocol, hostname, host, method, path, timeout }, agent) {
    if (protocol && protocol !== agent.protocol) {
      const message = `Protocol "${protocol}" not supported. Expected "${agent.protocol}"`;
      throw nodeError(TypeError, 'ERR_INVALID_PROTOCOL', message);
    }
    if (path && /[^\x21-\xff]/.test(path)) {
      throw nodeError(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
    }
    if (timeout !== undefined) validateNumber(timeout, 'timeout', 0);
    validateString(method ?? '', 'options.method');
    validateToken(method || 'GET', 'Method');
    this.method = (method || 'GET').toUpperCase();
    this.path = path || '/';
    this.host = hostname || host || 'localhost';
    this.protocol = agent.protocol;
    this.timeout = timeout;
    this.useChunkedEncodingByDefault = !WITHOUT_BODY.includes(this.method);
  }

  #setHeaders({ headers, auth, setHost = true }, port) {
    for (const [name, value] of headerPairs(headers)) this.appendHeader(name, value);
    const host = this.host.includes(':') ? `[${this.host}]` : this.host;
    if (setHost && !this.hasHeader('host')) this.setHeader('Host', host + port);
    if (auth && !this.hasHeader('authorization')) {
      this.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
    }
  }

  _implicitHeader() {
    this._storeHeader(`${this.method} ${this.path} HTTP/1.1`);
  }

  onSocket(socket) {
    socket._httpMessage = this;
    this.#listen(socket, { error: (error) => this.#fail(socket, error) });
    queueTick('http.request', () => (this.destroyed ? this.#giveUp(socket) : this.#begin(socket)));
  }

  #listen(socket, listeners) {
    for (const [event, listener] of Object.entries(listeners)) {
      this.#listeners.push(() => socket.off(event, listener));
      socket.on(event, listener);
    }
  }

  #letGo() {
    for (const remove of this.#listeners.splice(0)) remove();
  }

  #giveUp(socket) {
    this.#letGo();
    if (this.agent && !socket.destroyed) socket.emit('free');
    else socket.destroy();
    if (this.errored || !this.aborted) this.emit('error', this.errored ?? connectionReset('socket hang up'));
    this._emitClose();
  }

  #begin(socket) {
    const reader = new MessageReader(socket, {
      Message: IncomingMessage,
      isBodiless: this.method === 'HEAD',
      takesUpgrade: (_, offered) => offered || this.method === 'CONNECT',
      onMessage: (response, keepAlive) => this.#onResponse(response, keepAlive),
      onUpgrade: (response, rest) => this.#onUpgrade(socket, response, rest),
      onError: (error) => this.#fail(socket.destroy(), error),
    });
    this.socket = socket;
    this.#listen(socket, {
      data: (bytes) => reader.feed(bytes),
      end: () => {
        this.#hangUpUnlessAnswered(socket);
        reader.finish();
        socket.destroy();
      },
      close: () => this.#onClose(socket),
      drain: () => this._drained(),
      timeout: () => [this, this.res].forEach((message) => message?.emit('timeout')),
    });
    const timeout = this.timeout ?? this.agent?.options.timeout;
    if (timeout !== undefined && timeout !== socket.timeout) socket.setTimeout(timeout);
    this.emit('socket', socket);
    if (!this._header && this.hasHeader('expect')) this._implicitHeader();
    this._flush();
  }

  #fail(socket, error) {
    socket._hadError = true;
    this.emit('error', error);
  }

  #hangUpUnlessAnswered(socket) {
    if (!this.res && !socket._hadError) this.#fail(socket, connectionReset('socket hang up'));
  }

  #onClose(socket) {
    this.destroyed = true;
    if (this.res?.readable && !this.res.complete) this.res.destroy(connectionReset('aborted'));
    this.#hangUpUnlessAnswered(socket);
    this._emitClose();
  }

  #onResponse(response, keepAlive) {
    if (response.statusCode < 200) {
      if (response.statusCode === 100) this.emit('continue');
      this.emit('information', response);
      return;
    }
    this.shouldKeepAlive &&= keepAlive;
    [this.res, response.req] = [response, this];
    response.on('end', () => this.#release());
    if (this.aborted || !this.emit('response', response)) response._dump();
  }

  #onUpgrade(socket, response, rest) {
    const event = this.method === 'CONNECT' ? 'connect' : 'upgrade';
    this.res = response;
    if (!this.listenerCount(event)) return socket.destroy();
    this.#letGo();
    socket.emit('agentRemove');
    socket.setTimeout(0).readableFlowing = null;
    this.emit(event, response, socket, rest);
    return this._emitClose();
  }

  /** The socket is free only a tick after the response's end, so a request made in its listener gets another. */
  #release() {
    const { socket } = this;
    if (!this.shouldKeepAlive) return socket.writable && socket.destroySoon();
    if (!this.writableFinished) return this.once('finish', () => this.#release());
    this.#letGo();
    this.destroyed = true;
    this.res.socket = null;
    return queueTick('http.request', () => {
      this._emitClose();
      socket.emit('free');
    });
  }

  destroy(error) {
    if (!this.destroyed) this.res?._dump();
    return super.destroy(error);
  }

  abort() {
    if (!this.aborted) queueTick('http.request', () => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  }

  /** Unlike the `timeout` option, this counts only from when the socket has connected. */
  setTimeout(delay, callback) {
    validateNumber(delay, 'msecs', 0);
    if (callback) this.once('timeout', callback);
    this._withSocket((socket) => {
      if (socket.connecting) socket.once('connect', () => socket.setTimeout(delay));
      else socket.setTimeout(delay);
    });
    return this;
  }

  setNoDelay() {}

  setSocketKeepAlive() {}
}
