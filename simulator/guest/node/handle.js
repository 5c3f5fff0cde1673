// A socket as libuv has it: no buffering and no events, only callbacks. See node/net.py.
import { blame } from '../core/errors.js';
import { addressOf, call, send, sizeOf, takeBytes } from '../core/host.js';
import { here } from '../core/stack.js';
import { hold, newHandle, release } from '../core/tasks.js';
import { Buffer } from './buffer.js';

const ERRNO = {
  ENOENT: -2,
  EBADF: -9,
  EPIPE: -32,
  EADDRINUSE: -98,
  EADDRNOTAVAIL: -99,
  ENETUNREACH: -101,
  ECONNRESET: -104,
  ECONNREFUSED: -111,
  ECANCELED: -125,
};

/** `detail` follows the code in the message. */
export function systemError(syscall, code, detail = '', fields = {}) {
  return Object.assign(new Error(`${syscall} ${code}${detail}`), { errno: ERRNO[code], code, syscall }, fields);
}

/** An address as `server.address()` gives it. That of a Unix socket is its path. */
const toAddress = (address, port) =>
  port ? { address, family: address.includes(':') ? 'IPv6' : 'IPv4', port } : address;

/** In a cluster's worker, `listen(server, host, port, done)` has the primary listen instead. */
export const sharing = { listen: null };

export class Handle {
  #number = newHandle();
  #stack;
  #writes = [];
  #reading = false;
  #afterDrain;
  /** The owner's callbacks: connection(ticket), connect(code), data(buffer), end(code), shutdown(), close(). */
  on = {};
  local;
  remote;

  /** `stack` is the place in the program that it serves. */
  constructor(stack = here()) {
    this.#stack = stack;
    this.takeContext();
  }

  /** Its callbacks will run in the current asynchronous context. */
  takeContext() {
    hold((event, value) => this.#dispatch(event, value), true, this.#number);
  }

  #dispatch(event, value) {
    if (event === 'data') return value ? this.on.data(Buffer.from(takeBytes(value))) : this.#afterDrain();
    if (event === 'write') return this.#writes.shift()(value);
    if (event === 'end') this.#reading = false;
    if (event === 'close') {
      release(this.#number);
      for (const done of this.#writes.splice(0)) done('ECANCELED');
    }
    return this.on[event]?.(value);
  }

  /** Say where in the program an error of this socket's comes from. */
  blame(error) {
    blame(error, this.#stack);
    return error;
  }

  #open(request, host, port) {
    const [code, ...addresses] = call(request, this.#number, `${host}`, port === undefined ? null : +port, this.#stack);
    if (!code) this.#locate(addresses);
    return code;
  }

  #locate([host, port, remoteHost, remotePort]) {
    [this.local, this.remote] = [toAddress(host, port), toAddress(remoteHost, remotePort)];
  }

  // Without a port, the host is a path. Both return an error's code, or null.
  listen(host, port) {
    return this.#open('server.listen', host, port);
  }

  connect(host, port) {
    return this.#open('socket.connect', host, port);
  }

  /** The connection that a ticket stands for, unless another handle has taken it. */
  static adopt(ticket, stack) {
    const handle = new Handle(stack);
    const addresses = call('socket.adopt', handle.#number, +ticket, handle.#stack);
    if (addresses) handle.#locate(addresses);
    else release(handle.#number);
    return addresses && handle;
  }

  read(wanted) {
    if (wanted !== this.#reading) send('socket.read', this.#number, (this.#reading = !!wanted));
  }

  /** From within `data`: go on with it once the ticks and promise jobs have run. */
  afterDrain(action) {
    this.#afterDrain = action;
    send('socket.again', this.#number);
  }

  /** `done` gets an error's code or null: at once, if the connection has room for all the bytes. */
  write(bytes, done) {
    const reply = call('socket.write', this.#number, addressOf(bytes), sizeOf(bytes));
    if (typeof reply === 'number' && reply > 0) this.#writes.push(done);
    else done(reply || null);
  }

  shutDown(done) {
    this.on.shutdown = done;
    send('socket.shutdown', this.#number, this.#stack);
  }

  ref(wanted) {
    send('handle.ref', this.#number, !!wanted);
  }

  close(done, reset = false) {
    this.on.close = done;
    send('handle.close', this.#number, !!reset, this.#stack);
  }
}
