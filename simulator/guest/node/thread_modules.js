// What programs can reach of threads, ports and shared memory.
import { Atomics } from './atomics.js';
import { defineBuiltins } from './builtins.js';
import { uncloneable } from './clone.js';
import { BroadcastChannel, MessageChannel, MessageEvent, MessagePort, structuredClone } from './ports.js';
import { URL, URLSearchParams } from './url.js';
import worker_threads from './worker.js';

uncloneable.add(URL.prototype).add(URLSearchParams.prototype);
defineBuiltins({ worker_threads });

globalThis.structuredClone = structuredClone;
for (const [name, value] of Object.entries({ Atomics, BroadcastChannel, MessageChannel, MessageEvent, MessagePort })) {
  Object.defineProperty(globalThis, name, { value, enumerable: false, writable: true, configurable: true });
}
