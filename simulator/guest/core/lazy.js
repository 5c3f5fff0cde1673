// Code that is loaded only when a program needs it. build.mjs says how to make such a bundle.
import { call, takeBytes } from './host.js';
import { runBytecode } from './natives.js';

const { apply, construct, defineProperty } = Reflect;
const modules = { __proto__: null };

/** Let lazy bundles import a file of the main one. */
export function share(name, exports) {
  modules[name] = { exports };
  defineProperty(exports, '__esModule', { value: true });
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

/** A stand-in for the class that `load` gives, which can be exported before that is loaded. */
export function lazyClass(load) {
  const traps = {
    get: (_, key) => load()[key],
    construct: (_, values, derived) => construct(load(), values, derived),
    apply: (_, self, values) => construct(load(), values),
  };
  return new Proxy(function () {}.bind(), traps); // a bound function has no `prototype` that we would have to keep to
}

/** A property whose value is `get(object)` until something is assigned to it. */
export function defineLazily(owner, name, get) {
  defineProperty(owner, name, {
    configurable: true,
    get() {
      return get(this);
    },
    set(value) {
      defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
    },
  });
}
