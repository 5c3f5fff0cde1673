// What a program can reach: Node's globals, and its modules by name.
import querystring from 'unenv/node/querystring';
import { hideEngineExtras } from '../core/engine_extras.js';
import '../core/locale.js';
import { AbortController, AbortSignal } from './abort.js';
import assert from './assert.js';
import async_hooks from './async_hooks.js';
import buffer, { Buffer } from './buffer.js';
import { defineBuiltins } from './builtins.js';
import console from './console.js';
import { CryptoKey } from './crypto_keys.js';
import { DOMException } from './dom_exception.js';
import { CustomEvent, Event, EventTarget } from './event_target.js';
import events from './events.js';
import { fillGaps } from './gaps.js';
import module from './module.js';
import os from './os.js';
import path from './path.js';
import perf_hooks, { performance, performanceClasses } from './perf_hooks.js';
import './pool_modules.js';
import process from './process.js';
import './service_modules.js';
import './stream_modules.js';
import string_decoder from './string_decoder.js';
import { atob, btoa, TextDecoder, TextEncoder } from './text_coders.js';
import './thread_modules.js';
import { queueMicrotask } from './ticks.js';
import timers from './timers.js';
import './timers_inspect.js';
import timersPromises from './timers_promises.js';
import url, { URL, URLSearchParams } from './url.js';
import util from './util.js';

defineBuiltins({
  assert,
  'assert/strict': assert.strict,
  async_hooks,
  buffer: Object.assign(buffer, { atob, btoa }),
  console,
  events,
  module,
  os,
  path,
  'path/posix': path,
  perf_hooks,
  process,
  querystring,
  string_decoder,
  timers: { ...timers, promises: timersPromises },
  'timers/promises': timersPromises,
  url,
  util,
  'util/types': util.types,
  sys: util, // after util, so that its gaps are not named after this alias
});

function defineGlobals(enumerable, named) {
  for (const [name, value] of Object.entries(named)) {
    Object.defineProperty(globalThis, name, { value, enumerable, writable: true, configurable: true });
  }
}

defineGlobals(true, { global: globalThis, ...timers, queueMicrotask, atob, btoa, performance });
defineGlobals(false, {
  console,
  process,
  Buffer,
  URL,
  URLSearchParams,
  TextDecoder,
  TextEncoder,
  ...performanceClasses,
});
defineGlobals(false, { AbortController, AbortSignal, CryptoKey, CustomEvent, DOMException, Event, EventTarget });
fillGaps('globalThis', globalThis);
hideEngineExtras();
