// The primary's side of node:cluster.
import { unsupported } from '../core/stack.js';
import { fork } from './child_process.js';
import { converse, Worker } from './cluster_worker.js';
import { env } from './env.js';
import { Handle } from './handle.js';
import process from './process.js';
import { queueTick } from './ticks.js';

const [SCHED_NONE, SCHED_RR] = [1, 2];

/** A worker gets its next connection only once it has answered for the last, so a blocked one is passed over. */
class SharedPort {
  #handle = new Handle();
  #key;
  #waiting = [];
  #free = new Set();
  /** For each worker's `tell`: the connection that it has yet to answer for. */
  #members = new Map();

  constructor(key) {
    this.#key = key;
    this.#handle.on.connection = (ticket) => this.#deal(ticket);
  }

  listen(host, port) {
    return this.#handle.listen(host, port);
  }

  get address() {
    return this.#handle.local;
  }

  #deal(ticket) {
    const [next] = this.#free;
    this.#waiting.push(ticket);
    if (next) this.offer(next);
  }

  offer(tell) {
    const ticket = this.#waiting.shift();
    this.#members.set(tell, ticket);
    if (!ticket) return this.#free.add(tell);
    this.#free.delete(tell);
    return tell('connection', { key: this.#key, ticket }, ({ accepted }) => {
      if (!accepted) this.#deal(ticket);
      if (this.#members.has(tell)) this.offer(tell);
    });
  }

  /** True if that was the last worker, and the port has closed. A connection on its way to a dead one is lost. */
  remove(tell, isGone) {
    const lost = isGone ? [this.#members.get(tell)] : [];
    if (!this.#members.delete(tell)) return false;
    this.#free.delete(tell);
    if (!this.#members.size) lost.push(...this.#waiting.splice(0));
    for (const ticket of lost) if (ticket) Handle.adopt(ticket)?.close();
    if (!this.#members.size) this.#handle.close();
    return !this.#members.size;
  }
}

export function becomePrimary(cluster) {
  const ports = new Map();
  const whenAllGone = [];
  let lastId = 0;

  function leave(tell, isGone, keys = [...ports.keys()]) {
    for (const key of keys) if (ports.get(key)?.remove(tell, isGone)) ports.delete(key);
  }

  function join(tell, { key, host, port }, answer) {
    const shared = ports.get(key) ?? new SharedPort(key);
    const code = ports.has(key) ? null : shared.listen(host, port);
    answer({ code, address: shared.address });
    if (code) return;
    ports.set(key, shared);
    shared.offer(tell);
  }

  function forget(worker) {
    delete cluster.workers[worker.id];
    if (!Object.keys(cluster.workers).length) for (const callback of whenAllGone.splice(0)) callback();
  }

  function supervise(worker) {
    const announce = (event, state, ...values) => {
      worker.state = state;
      worker.emit(event, ...values);
      cluster.emit(event, worker, ...values);
    };
    const tell = converse(worker.process, {
      online: () => announce('online', 'online'),
      listen: (message, answer) => worker.exitedAfterDisconnect || join(tell, message, answer),
      listening: ({ info }) => announce('listening', 'listening', { ...info, fd: undefined }),
      close: ({ key }) => leave(tell, false, [key]),
      leaving(_, answer) {
        worker.exitedAfterDisconnect = true;
        answer();
      },
    });
    const ended =
      (event, state) =>
      (...values) => {
        if (!worker.isConnected()) leave(tell, true);
        if (!worker.isConnected() && worker.isDead()) forget(worker);
        worker.exitedAfterDisconnect = Boolean(worker.exitedAfterDisconnect);
        announce(event, state, ...values);
      };
    worker.on('message', (...values) => cluster.emit('message', worker, ...values));
    worker.process.once('exit', ended('exit', 'dead')).once('disconnect', ended('disconnect', 'disconnected'));
    worker.destroy = (signal) => void worker.process.kill(signal);
    worker.disconnect = () => {
      worker.exitedAfterDisconnect = true;
      tell('disconnect');
      leave(tell, false);
      forget(worker);
      return worker;
    };
  }

  function setupPrimary(options) {
    const defaults = { args: process.argv.slice(2), exec: process.argv[1], execArgv: [], silent: false };
    const settings = (cluster.settings = { ...defaults, ...cluster.settings, ...options });
    queueTick('cluster.setupPrimary', () => cluster.emit('setup', settings));
  }

  Object.assign(cluster, {
    SCHED_NONE,
    SCHED_RR,
    schedulingPolicy: env.NODE_CLUSTER_SCHED_POLICY === 'none' ? SCHED_NONE : SCHED_RR,
    settings: {},
    workers: {},
    setupPrimary,
    setupMaster: setupPrimary,
    fork(variables) {
      if (cluster.schedulingPolicy !== SCHED_RR) unsupported('cluster.SCHED_NONE');
      setupPrimary();
      const [id, { exec, args, ...options }] = [++lastId, cluster.settings];
      const child = fork(exec, args, { ...options, env: { ...env, ...variables, NODE_UNIQUE_ID: id } });
      const worker = (cluster.workers[id] = new Worker({ id, process: child }));
      supervise(worker);
      queueTick('cluster.fork', () => cluster.emit('fork', worker));
      return worker;
    },
    disconnect(callback) {
      const workers = Object.values(cluster.workers);
      for (const worker of workers) if (worker.isConnected()) worker.disconnect();
      if (typeof callback !== 'function') return;
      if (workers.length) whenAllGone.push(callback);
      else queueTick('cluster.disconnect', callback);
    },
  });
}
