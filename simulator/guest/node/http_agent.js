// http.Agent: which connection a request gets, and how long it waits for one.
import { EventEmitter } from './events.js';
import { connect, handleOf } from './net.js';

/** A server's hint of how long it keeps a connection is trusted only up to this much before its end. */
const MARGIN = 1000;

function add(lists, name, item) {
  (lists[name] ??= []).push(item);
}

function remove(lists, name, item) {
  const index = lists[name]?.indexOf(item) ?? -1;
  if (index >= 0) lists[name].splice(index, 1);
  if (!lists[name]?.length) delete lists[name];
}

export class Agent extends EventEmitter {
  #optionsOf = new WeakMap();
  requests = { __proto__: null };
  sockets = { __proto__: null };
  freeSockets = { __proto__: null };
  totalSocketCount = 0;

  constructor(options = {}) {
    super();
    this.options = { ...options };
    this.defaultPort = options.defaultPort ?? 80;
    this.protocol = options.protocol ?? 'http:';
    this.keepAlive = options.keepAlive ?? false;
    this.keepAliveMsecs = options.keepAliveMsecs ?? 1000;
    this.maxSockets = options.maxSockets || Agent.defaultMaxSockets;
    this.maxFreeSockets = options.maxFreeSockets || 256;
    this.maxTotalSockets = options.maxTotalSockets ?? Infinity;
    this.scheduling = options.scheduling ?? 'lifo';
  }

  static defaultMaxSockets = Infinity;

  getName({ host, port, localAddress, family, socketPath } = {}) {
    const extras = [family, socketPath].filter(Boolean).map((extra) => `:${extra}`);
    return `${host || 'localhost'}:${port ?? ''}:${localAddress ?? ''}${extras.join('')}`;
  }

  createConnection(options) {
    return connect(options);
  }

  addRequest(request, given) {
    const options = { ...given, ...this.options, path: given.socketPath };
    const name = this.getName(options);
    const usable = this.freeSockets[name]?.filter((socket) => !socket.destroyed);
    const socket = usable?.at(this.scheduling === 'fifo' ? 0 : -1);
    this.#optionsOf.set(request, options);
    if (socket) {
      remove(this.freeSockets, name, socket);
      add(this.sockets, name, socket.ref());
      handleOf(socket)?.takeContext();
      request.reusedSocket = true;
      request.onSocket(socket);
    } else if (this.#hasRoom(name)) {
      this.#open(name, request);
    } else {
      add(this.requests, name, request);
    }
  }

  #hasRoom(name) {
    return (this.sockets[name]?.length ?? 0) < this.maxSockets && this.totalSocketCount < this.maxTotalSockets;
  }

  #open(name, request) {
    const socket = this.createConnection(this.#optionsOf.get(request));
    const isFree = () => this.freeSockets[name]?.includes(socket);
    const forget = () => {
      socket.off('close', forget);
      this.#forget(name, socket);
    };
    add(this.sockets, name, socket);
    this.totalSocketCount++;
    socket
      .on('free', () => this.#onFree(name, socket))
      .on('close', forget)
      .on('agentRemove', forget);
    socket.on('timeout', () => isFree() && socket.destroy()).on('error', () => {});
    request.onSocket(socket);
  }

  #takeWaiting(name) {
    const request = this.requests[name]?.[0];
    remove(this.requests, name, request);
    return request;
  }

  #forget(name, socket) {
    this.totalSocketCount--;
    remove(this.sockets, name, socket);
    remove(this.freeSockets, name, socket);
    const next = [name, ...Object.keys(this.requests)].find((one) => this.requests[one] && this.#hasRoom(one));
    if (next) this.#open(next, this.#takeWaiting(next));
  }

  #onFree(name, socket) {
    this.emit('free', socket);
    if (!socket.writable) return socket.destroy();
    if (this.requests[name]) return this.#takeWaiting(name).onSocket(socket);
    const hint = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'])?.[1];
    const allowed = hint === undefined ? Infinity : hint * 1000 - MARGIN;
    const crowded = this.freeSockets[name]?.length >= this.maxFreeSockets;
    if (!this.keepAlive || allowed <= 0 || crowded) return socket.destroy();
    socket._httpMessage = null;
    remove(this.sockets, name, socket);
    add(this.freeSockets, name, socket.unref());
    return socket.setTimeout(Math.min(this.options.timeout ?? 0, allowed));
  }

  destroy() {
    for (const socket of [this.freeSockets, this.sockets].flatMap(Object.values).flat()) socket.destroy();
  }
}
