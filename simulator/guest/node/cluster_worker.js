// cluster.Worker, which stands for a worker both in the primary and in the worker itself.
import { EventEmitter } from './events.js';

const CLUSTER = 'NODE_CLUSTER';

export class Worker extends EventEmitter {
  exitedAfterDisconnect = undefined;

  constructor({ id, state = 'none', process }) {
    super();
    Object.assign(this, { state, id, process });
    for (const event of ['error', 'message']) process.on(event, (...values) => this.emit(event, ...values));
  }

  send(...values) {
    return this.process.send(...values);
  }

  kill(signal) {
    this.destroy(signal);
  }

  isConnected() {
    return this.process.connected;
  }

  isDead() {
    return (this.process.exitCode ?? this.process.signalCode ?? null) !== null;
  }
}

/**
 * The cluster's own messages, which share the channel with the program's. Each of the `acts` gets a message and a
 * function to answer it with. The result sends one: `tell(act, fields, onAnswer)`.
 */
export function converse(process, acts) {
  const awaited = new Map();
  let sent = 0;
  const post = (fields) => process.connected && process.send({ cmd: CLUSTER, ...fields }, () => {});
  process.on('internalMessage', (message) => {
    if (message.cmd !== CLUSTER) return;
    const onAnswer = awaited.get(message.answers);
    awaited.delete(message.answers);
    if (onAnswer) onAnswer(message);
    else acts[message.act]?.(message, (fields) => post({ ...fields, answers: message.number }));
  });
  return (act, fields, onAnswer) => {
    if (onAnswer) awaited.set(sent, onAnswer);
    post({ act, number: sent++, ...fields });
  };
}
