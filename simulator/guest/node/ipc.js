// The channel between a forked process and its parent: one line of JSON for each message.
import { invalidArgType, missingArgs, nodeError } from '../core/codes.js';
import { unsupported } from '../core/stack.js';
import { Buffer } from './buffer.js';
import { Handle, systemError } from './handle.js';
import { queueTick } from './ticks.js';

const NEWLINE = 10;
const SENDABLE = ['string', 'object', 'number', 'boolean'];

class Channel {
  #target;
  #handle;
  #unfinished = [];
  /** Messages that came before anyone listened. */
  #early = [];

  constructor(target, ticket, onEnd) {
    this.#target = target;
    this.#handle = Handle.adopt(ticket);
    this.#handle.on.data = (bytes) => this.#receive(bytes);
    this.#handle.on.end = () => {
      if (target.connected) target.disconnect();
      onEnd?.();
    };
    this.#handle.read(true);
    target.on('newListener', (event) => {
      if (event === 'message' && this.#early.length) queueTick('message', () => this.#catchUp());
    });
  }

  #receive(bytes) {
    const end = bytes.lastIndexOf(NEWLINE);
    if (end >= 0) {
      const lines = Buffer.concat([...this.#unfinished.splice(0), bytes.subarray(0, end)])
        .toString()
        .split('\n');
      for (const message of lines.map((line) => JSON.parse(line))) queueTick('message', () => this.#emit(message));
    }
    this.#unfinished.push(bytes.subarray(end + 1));
  }

  #emit(message) {
    if (`${message?.cmd}`.startsWith('NODE_')) this.#target.emit('internalMessage', message);
    else if (!this.#target.emit('message', message, undefined)) this.#early.push(message);
  }

  #catchUp() {
    for (const message of this.#early.splice(0)) this.#emit(message);
  }

  send(message, ...rest) {
    const callback = rest.find((value) => typeof value === 'function');
    const report = (error) => {
      if (callback || error) queueTick('send', () => (callback ? callback(error) : this.#target.emit('error', error)));
    };
    if (!this.#target.connected) {
      report(nodeError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed'));
      return false;
    }
    if (message === undefined) throw missingArgs('message');
    if (!SENDABLE.includes(typeof message)) throw invalidArgType('message', SENDABLE, message);
    if (rest[0] && rest[0] !== callback) unsupported('sending a socket to another process');
    let sent = false;
    this.#handle.write(Buffer.from(`${JSON.stringify(message)}\n`), (code) => {
      sent = !code;
      report(code && systemError('write', code));
    });
    return sent;
  }

  disconnect() {
    const target = this.#target;
    if (!target.connected) {
      target.emit('error', nodeError(Error, 'ERR_IPC_DISCONNECTED', 'IPC channel is already disconnected'));
      return;
    }
    [target.connected, target.channel] = [false, null];
    queueTick('disconnect', () => {
      this.#handle.close();
      target.emit('disconnect');
    });
  }

  ref() {
    this.#handle.ref(true);
  }

  unref() {
    this.#handle.ref(false);
  }
}

/** Give a ChildProcess, or a child's `process`, its end of the channel. */
export function openChannel(target, ticket, onEnd) {
  const channel = new Channel(target, ticket, onEnd);
  return Object.assign(target, {
    channel,
    connected: true,
    send: (...values) => channel.send(...values),
    disconnect: () => channel.disconnect(),
  }).channel;
}
