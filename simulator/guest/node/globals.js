// What a program can reach: Node's globals, and its modules by name.
import { AbortController, AbortSignal } from './abort.js';
import async_hooks from './async_hooks.js';
import buffer, { Buffer } from './buffer.js';
import { defineBuiltins } from './builtins.js';
import { nanoseconds } from './clock.js';
import console from './console.js';
import { DOMException } from './dom_exception.js';
import { CustomEvent, Event, EventTarget } from './event_target.js';
import events from './events.js';
import module from './module.js';
import path from './path.js';
import './pool_modules.js';
import process from './process.js';
import './thread_modules.js';
import { queueMicrotask } from './ticks.js';
import timers from './timers.js';
import url, { URL, URLSearchParams } from './url.js';
import util from './util.js';

defineBuiltins({ async_hooks, buffer, console, events, module, path, process, timers, url, util });
Object.assign(globalThis, timers, { global: globalThis, console, process, queueMicrotask });
Object.assign(globalThis, { AbortController, AbortSignal, Buffer, CustomEvent, DOMException, Event, EventTarget });
Object.assign(globalThis, { URL, URLSearchParams });
Object.defineProperty(globalThis, 'performance', { value: { now: () => nanoseconds() / 1e6 } });
