// What a program can reach: Node's globals, and its modules by name.
import events from 'unenv/node/events';
import async_hooks from './async_hooks.js';
import { defineBuiltins } from './builtins.js';
import console from './console.js';
import module from './module.js';
import process from './process.js';
import { queueMicrotask } from './ticks.js';
import timers from './timers.js';
import util from './util.js';
import { nanoseconds } from './clock.js';

defineBuiltins({ async_hooks, console, events, module, process, timers, util });
Object.assign(globalThis, timers, { global: globalThis, console, process, queueMicrotask });
Object.defineProperty(globalThis, 'performance', { value: { now: () => nanoseconds() / 1e6 } });
