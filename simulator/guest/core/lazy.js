// Code that is loaded only when a program needs it. build.mjs says how to make such a bundle.
import { call, takeBytes } from './host.js';
import { runBytecode } from './natives.js';

const { apply } = Reflect;
const modules = { __proto__: null };

/** Let lazy bundles import a file of the main one. */
export function share(name, exports) {
  modules[name] = { exports: Object.defineProperty(exports, '__esModule', { value: true }) };
}

/** Run a bundle as a CommonJS file with these `variables`. It takes Node's time for it, not the engine's. */
export function runBundle(name, variables) {
  const blob = call('lazy.begin', name);
  try {
    apply(runBytecode(takeBytes(blob)), variables[0], variables);
  } finally {
    call('lazy.end');
  }
}

/** The exports of one of our own bundles, or of a shared file. */
export function loadBundle(name) {
  if (!modules[name]) {
    const module = (modules[name] = { exports: {} });
    runBundle(name, [module.exports, loadBundle, module]);
  }
  return modules[name].exports;
}
