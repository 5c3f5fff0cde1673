// node:net.
import { invalidArgType, invalidArgValue, nodeError } from '../core/codes.js';
import { here } from '../core/stack.js';
import { addAbortListener } from './abort.js';
import dns, { familyOf } from './dns.js';
import { EventEmitter } from './events.js';
import { Handle, sharing, systemError } from './handle.js';
import { connect, handleOf, Socket, toOptions, toPort } from './net_socket.js';
import { queueTick } from './ticks.js';

const REASONS = { EADDRINUSE: 'address already in use', EADDRNOTAVAIL: 'address not available' };

/** Older programs call Node's classes without `new`. */
export const callable = (Class) => new Proxy(Class, { apply: (_, __, values) => new Class(...values) });

function listenError(code, address, port, shared) {
  const [place, fields] = port ? [`${address}:${port}`, { address, port }] : [address, { address }];
  if (shared) return systemError('bind', code, ` ${place}`, fields);
  const error = Object.assign(new Error(`listen ${code}: ${REASONS[code]} ${place}`), { code });
  return Object.assign(error, systemError('listen', code), fields);
}

export class Server extends EventEmitter {
  #handle = null;
  #options;
  #stack;
  #refd = true;
  /** Closing the server cancels a `listen` that is still on its way. */
  #attempt = 0;
  _connections = 0;

  constructor(options = {}, listener = undefined) {
    super();
    if (typeof options === 'function') [options, listener] = [{}, options];
    if (typeof options !== 'object') throw invalidArgType('options', 'Object', options);
    if (typeof listener === 'function') this.on('connection', listener);
    this.#options = { highWaterMark: options?.highWaterMark, pauseOnCreate: options?.pauseOnConnect };
    this.allowHalfOpen = Boolean(options?.allowHalfOpen);
  }

  listen(...values) {
    const [options, callback] = toOptions(values);
    if (this.#handle) {
      throw nodeError(
        Error,
        'ERR_SERVER_ALREADY_LISTEN',
        'Listen method has been called more than once without closing.',
      );
    }
    if (!('port' in options || options.path)) {
      throw invalidArgValue('options', options, 'must have the property "port" or "path"');
    }
    if (callback) this.once('listening', callback);
    if (options.signal) addAbortListener(options.signal, () => this.close());
    this.#stack = here();
    const attempt = ++this.#attempt;
    const port = options.path ? undefined : toPort(options.port ?? 0, 'options.port');
    const open = (host) => this.#open(attempt, host, port, options.exclusive);
    if (options.path || !options.host) open(options.path ?? '::');
    else dns.lookup(options.host, (error, host) => (error ? this.emit('error', error) : open(host)));
    return this;
  }

  #open(attempt, host, port, exclusive) {
    const shared = Boolean(sharing.listen) && !exclusive;
    const opened = (code, handle) => {
      if (attempt !== this.#attempt) return code || handle.close();
      if (code) return queueTick('server.listen', () => this.emit('error', listenError(code, host, port, shared)));
      this.#handle = handle;
      handle.on.connection = (ticket) => this.#accept(Handle.adopt(ticket, this.#stack));
      handle.ref(this.#refd);
      return queueTick('server.listen', () => this.#handle && this.emit('listening'));
    };
    if (shared) return sharing.listen(this, host, port, opened);
    const handle = new Handle(this.#stack);
    return opened(handle.listen(host, port), handle);
  }

  #accept(handle) {
    if (this._connections >= this.maxConnections) {
      const [local, remote] = [handle.local, handle.remote];
      this.emit('drop', {
        ...{ localAddress: local.address, localPort: local.port, localFamily: local.family },
        ...{ remoteAddress: remote.address, remotePort: remote.port, remoteFamily: remote.family },
      });
      handle.close();
      return;
    }
    const onDestroy = () => {
      this._connections--;
      this.#closeIfDrained();
    };
    const accepted = { handle, onDestroy, mapsAddresses: this.#handle.local.address === '::' };
    const socket = new Socket({ ...this.#options, allowHalfOpen: this.allowHalfOpen }, accepted);
    this._connections++;
    socket.server = this;
    this.emit('connection', socket);
  }

  #closeIfDrained() {
    if (!this.#handle && !this._connections) queueTick('server.close', () => this.emit('close'));
  }

  close(callback) {
    const error = this.#handle ? [] : [nodeError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.')];
    if (typeof callback === 'function') this.once('close', () => callback.apply(this, error));
    this.#attempt++;
    this.#handle?.close();
    this.#handle = null;
    this.#closeIfDrained();
    return this;
  }

  async [Symbol.asyncDispose]() {
    if (this.#handle) await new Promise((resolve) => this.close(resolve));
  }

  get listening() {
    return Boolean(this.#handle);
  }

  address() {
    const local = this.#handle?.local ?? null;
    return local?.port ? { ...local } : local;
  }

  getConnections(callback) {
    queueTick('server.getConnections', callback, [null, this._connections]);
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
}

export { connect, handleOf };

const isIP = (text) => familyOf(`${text}`);

export default {
  Server: callable(Server),
  Socket: callable(Socket),
  Stream: Socket,
  connect,
  createConnection: connect,
  createServer: (options, listener) => new Server(options, listener),
  isIP,
  isIPv4: (text) => isIP(text) === 4,
  isIPv6: (text) => isIP(text) === 6,
};
