// Sockets, HTTP and other processes. All are loaded only when they are used.
import loadChildProcess from 'lazy:./child_process.js';
import loadCluster from 'lazy:./cluster.js';
import loadFetch from 'lazy:./fetch.js';
import 'lazy:./handle.js'; // a bundle of its own, because net and child_process share it
import loadHttp from 'lazy:./http.js';
import loadNet from 'lazy:./net.js';
import { defineLazily } from '../core/lazy.js';
import { commands } from '../core/tasks.js';
import { defineLazyBuiltins } from './builtins.js';
import { standIn } from './gaps.js';
import './signals.js';

/** Libraries such as Express ask a channel whether anyone listens. Subscribing is not simulated, so nobody does. */
const silentChannel = () => Object.create(standIn('diagnostics_channel.Channel'), { hasSubscribers: { value: false } });
const TRACED = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];
const tracingChannel = () => Object.assign(silentChannel(), ...TRACED.map((name) => ({ [name]: silentChannel() })));

defineLazyBuiltins({
  child_process: () => loadChildProcess().default,
  cluster: () => loadCluster().default,
  diagnostics_channel: () => ({ channel: silentChannel, tracingChannel, hasSubscribers: () => false }),
  http: () => loadHttp().default,
  https: () => loadHttp().https,
  net: () => loadNet().default,
  tty: () => ({ isatty: () => false }),
});

commands.child = (...values) => loadChildProcess().runAsChild(...values);

globalThis.fetch = function fetch(input, init = undefined) {
  return loadFetch().fetch(input, init);
};
for (const name of ['Headers', 'Request', 'Response']) defineLazily(globalThis, name, () => loadFetch()[name]);
