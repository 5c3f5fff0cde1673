// http.Server, and the life of each of its connections.
import { STATUS_CODES } from 'unenv/node/internal/http/constants';
import { nodeError } from '../core/codes.js';
import { connectionReset, IncomingMessage, MessageReader } from './http_incoming.js';
import { headerPairs, OutgoingMessage, refuseOnceSent } from './http_outgoing.js';
import { Server as NetServer } from './net.js';
import { queueTick } from './ticks.js';

export class ServerResponse extends OutgoingMessage {
  sendDate = true;
  _sent100 = false;

  constructor(request) {
    super();
    this.req = request;
    this._hasBody = request.method !== 'HEAD';
    if (request.httpVersion === '1.0') this.useChunkedEncodingByDefault = false;
  }

  _implicitHeader() {
    this.writeHead(this.statusCode);
  }

  writeHead(given, reason, headers) {
    refuseOnceSent(this, 'write');
    const status = given | 0;
    if (status < 100 || status > 999) {
      throw nodeError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${given}`);
    }
    this.statusCode = status;
    this.statusMessage = typeof reason === 'string' ? reason : this.statusMessage || STATUS_CODES[status] || 'unknown';
    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    const pairs = headerPairs(typeof reason === 'string' ? headers : (headers ?? reason));
    // Unless `setHeader` has been used too, these are sent without being kept for `getHeader`.
    const merges = this.getHeaderNames().length > 0;
    if (merges) for (const [name, value] of pairs) this.setHeader(name, value);
    this._storeHeader(`HTTP/1.1 ${status} ${this.statusMessage}`, merges ? undefined : pairs);
    return this;
  }

  writeContinue(callback) {
    this._sent100 = true;
    this._withSocket((socket) => socket.write('HTTP/1.1 100 Continue\r\n\r\n', callback));
  }

  assignSocket(socket) {
    socket._httpMessage = this;
    this.socket = socket;
    this.emit('socket', socket);
    this._flush();
  }

  detachSocket(socket) {
    socket._httpMessage = this.socket = null;
  }
}
Object.assign(ServerResponse.prototype, { statusCode: 200, statusMessage: undefined });

class Connection {
  isServer = true;
  #server;
  #socket;
  #reader;
  #listeners;
  #Response;
  /** The responses that have yet to finish. The first has the socket. */
  #responses = [];
  #keptAlive = false;
  #failed = false;

  constructor(server, socket, classes) {
    [this.#server, this.#socket] = [server, socket];
    [this.Message, this.#Response] = classes;
    this.#reader = new MessageReader(socket, this);
    this.#listeners = Object.entries({
      data: (bytes) => this.#reader.feed(bytes),
      end: () => this.#reader.finish() && socket.end(),
      error: (error) => this.onError(error),
      close: () => this.#onClose(),
      drain: () => socket._httpMessage?._drained(),
      timeout: () => this.#onTimeout(),
    });
    if (server.timeout) socket.setTimeout(server.timeout);
    for (const [event, listener] of this.#listeners) socket.on(event, listener);
  }

  close(onlyIfIdle) {
    const busy = !this.#reader.idle || this.#responses[0]?.finished === false;
    if (!(onlyIfIdle && busy)) this.#socket.destroy();
  }

  takesUpgrade(request, asked) {
    return asked && (request.method === 'CONNECT' || this.#server.listenerCount('upgrade') > 0);
  }

  onUpgrade(request, rest) {
    const socket = this.#socket;
    for (const [event, listener] of this.#listeners) socket.off(event, listener);
    socket.readableFlowing = null;
    if (!this.#server.emit(request.method === 'CONNECT' ? 'connect' : 'upgrade', request, socket, rest))
      socket.destroy();
  }

  onMessage(request, keepAlive) {
    const server = this.#server;
    if (this.#keptAlive) this.#socket.setTimeout(server.timeout);
    this.#keptAlive = false;
    const response = new this.#Response(request);
    response.shouldKeepAlive = keepAlive;
    response._keepAliveTimeout = server.keepAliveTimeout;
    if (this.#responses.push(response) === 1) response.assignSocket(this.#socket);
    response.on('finish', () => this.#onFinish(request, response));
    const { host, expect } = request.headers;
    if (host === undefined && request.httpVersion === '1.1' && server.requireHostHeader) {
      response.writeHead(400, { Connection: 'close' }).end();
    } else if (expect === undefined) {
      server.emit('request', request, response);
    } else if (!/\b100-continue\b/i.test(expect)) {
      if (!server.emit('checkExpectation', request, response)) response.writeHead(417).end();
    } else if (!server.emit('checkContinue', request, response)) {
      response.writeContinue();
      server.emit('request', request, response);
    }
  }

  #onFinish(request, response) {
    const [server, socket] = [this.#server, this.#socket];
    this.#responses.shift();
    if (!request._consuming) request._dump();
    response.detachSocket(socket);
    queueTick('http', () => response._emitClose());
    if (response._last) {
      socket.destroySoon();
    } else if (this.#responses.length) {
      this.#responses[0].assignSocket(socket);
    } else if (server.keepAliveTimeout) {
      this.#keptAlive = true;
      socket.setTimeout(server.keepAliveTimeout + server.keepAliveTimeoutBuffer);
    }
  }

  #onTimeout() {
    const [socket, request] = [this.#socket, this.#responses.at(-1)?.req];
    const interested = [request?.complete === false && request, socket._httpMessage, this.#server];
    if (!interested.filter((emitter) => emitter && emitter.emit('timeout', socket)).length) socket.destroy();
  }

  onError(error) {
    const socket = this.#socket;
    if (this.#failed) return;
    this.#failed = true;
    if (this.#server.emit('clientError', error, socket)) return;
    const status = error.code === 'HPE_HEADER_OVERFLOW' ? 431 : 400;
    if (socket.writable && !socket._httpMessage?.headersSent) {
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  #onClose() {
    for (const { req } of this.#responses.splice(0)) req.destroy(connectionReset('aborted'));
    this.#socket._httpMessage?._emitClose();
  }
}

export class Server extends NetServer {
  #connections = new Set();
  timeout = 0;

  constructor(options, listener) {
    if (typeof options === 'function') [options, listener] = [{}, options];
    super({ allowHalfOpen: true, highWaterMark: options?.highWaterMark });
    const defaults = { keepAliveTimeout: 5000, keepAliveTimeoutBuffer: 1000, requireHostHeader: true };
    for (const [name, value] of Object.entries({ ...defaults, headersTimeout: 60_000, requestTimeout: 300_000 })) {
      this[name] = options?.[name] ?? value;
    }
    const classes = [options?.IncomingMessage ?? IncomingMessage, options?.ServerResponse ?? ServerResponse];
    if (listener) this.on('request', listener);
    this.on('connection', (socket) => {
      const connection = new Connection(this, socket, classes);
      this.#connections.add(connection);
      socket.on('close', () => this.#connections.delete(connection));
    });
  }

  setTimeout(delay, callback) {
    this.timeout = delay;
    if (callback) this.on('timeout', callback);
    return this;
  }

  closeIdleConnections() {
    for (const connection of this.#connections) connection.close(true);
  }

  closeAllConnections() {
    for (const connection of this.#connections) connection.close(false);
  }

  close(callback) {
    this.closeIdleConnections();
    return super.close(callback);
  }
}
