// Runs first in every thread of a code answer. fences.py puts a call of `guard` after this text.
/* eslint no-unused-vars: ["error", { "varsIgnorePattern": "^guard$" }] */
'use strict';

const { defineProperty, freeze, getOwnPropertyDescriptor, getPrototypeOf, preventExtensions } = Object;
const { apply, construct, ownKeys } = Reflect;
const TypedArray = getPrototypeOf(Uint8Array);
const SMALLEST_COPY = 4096;

/** The trace sees only clones, so a copy that stays inside one thread is followed by a clone of the same size. */
function reportCopies() {
  const [clone, Bytes, { isView }] = [structuredClone, ArrayBuffer, ArrayBuffer];
  const report = (size) => size >= SMALLEST_COPY && clone(new Bytes(size));
  const [sizeOfBuffer, sizeOfView] = [Bytes, TypedArray].map(({ prototype }) => {
    const { get } = getOwnPropertyDescriptor(prototype, 'byteLength');
    return (value) => {
      try {
        return apply(get, value, []); // whatever its own properties say
      } catch {
        return value.byteLength; // a view of shared memory
      }
    };
  });
  function watch(owner, names, copied) {
    for (const name of names) {
      owner[name] = new Proxy(owner[name], {
        apply(method, self, values) {
          const result = apply(method, self, values);
          report(copied(result, values, self));
          return result;
        },
      });
    }
  }
  watch(Bytes.prototype, ['slice'], sizeOfBuffer);
  watch(TypedArray, ['from'], (result, values) => isView(values[0]) && sizeOfView(result));
  watch(TypedArray.prototype, ['slice', 'map', 'filter', 'with', 'toReversed', 'toSorted'], sizeOfView);
  watch(TypedArray.prototype, ['set'], (_, values) => isView(values[0]) && sizeOfView(values[0]));
  for (const name of ownKeys(globalThis)) {
    const View = typeof name === 'string' && name.endsWith('Array') && globalThis[name];
    if (!View || getPrototypeOf(View) !== TypedArray) continue;
    const Watched = new Proxy(View, {
      construct(_, values, target) {
        if (isView(values[0])) report(sizeOfView(values[0]));
        return construct(View, values, target === Watched ? View : target);
      },
    });
    globalThis[name] = View.prototype.constructor = Watched;
  }
}

const FIXED = { writable: false, configurable: false };

/** Its functions can no longer be replaced. Its other properties can still change. */
function fixFunctions(object) {
  for (const key of ownKeys(object)) {
    const { value } = getOwnPropertyDescriptor(object, key);
    if (typeof value === 'function') Reflect.defineProperty(object, key, FIXED);
  }
}

/** For a prototype whose heirs assign methods of their own, which a frozen one would forbid. */
function fixInherited(prototype) {
  for (const key of ownKeys(prototype)) {
    const { value, configurable } = getOwnPropertyDescriptor(prototype, key);
    if (typeof value !== 'function' || !configurable || key === 'constructor') continue;
    defineProperty(prototype, key, {
      get: () => value,
      set(own) {
        if (this !== prototype) defineProperty(this, key, { value: own, writable: true, enumerable: true, configurable: true });
      },
      configurable: false,
    });
  }
  preventExtensions(prototype);
}

function fixLanguage() {
  const iterators = [[].values(), new Map().values(), new Set().values(), ''[Symbol.iterator]()].map(getPrototypeOf);
  const literals = [[], '', 0, 0n, true, /./].map(getPrototypeOf);
  const classes = [Date, Map, Set, WeakMap, WeakSet, Promise, ArrayBuffer, TypedArray, Uint8Array, Iterator];
  const statics = [Array, Number, Object, String, BigInt, Math, JSON, Reflect, Atomics, console];
  for (const each of [...iterators, ...literals, ...statics, ...classes]) freeze(each);
  for (const { prototype } of classes) freeze(prototype);
  for (const each of [{}, () => {}, performance].map(getPrototypeOf)) fixInherited(each);
  fixInherited(Buffer.prototype);
  for (const each of [Buffer, process, process.hrtime, performance]) fixFunctions(each);
  for (const key of ownKeys(globalThis)) {
    if ('value' in getOwnPropertyDescriptor(globalThis, key)) defineProperty(globalThis, key, FIXED);
  }
  preventExtensions(performance);
  defineProperty(process, 'stdout', FIXED);
  defineProperty(process.stdout, 'write', { value: process.stdout.write, ...FIXED });
  // What is written to a corked stream goes through methods that an answer could replace.
  defineProperty(getPrototypeOf(process.stdout), 'cork', { value() {}, ...FIXED });
}

function fixBuiltin(name) {
  const exported = process.getBuiltinModule(name);
  if (!exported) return;
  fixFunctions(exported);
  if (exported.promises) {
    fixFunctions(exported.promises);
    defineProperty(exported, 'promises', { value: exported.promises, ...FIXED });
  }
  if (typeof exported === 'function' && exported.prototype) fixInherited(exported.prototype);
}

/** A protected module is the same for everyone who requires it, whatever is done to it or to the cache. */
function fixModules(files) {
  const { prototype } = module.constructor;
  const [load, { cache }, { resolve }] = [prototype.require, require, require('node:path')];
  const [kept, loading] = [new Map(), new Set(ownKeys(cache))];
  const mayBeImported = loading.size === 1; // only this file is loading, so the entry is an ES module
  const isProtected = (path) => files.includes(path);
  function guarded(specifier) {
    if (typeof specifier !== 'string' || !'./'.includes(specifier[0])) return apply(load, this, [specifier]);
    if (isProtected(this.filename)) for (const key of ['path', 'filename']) defineProperty(this, key, FIXED);
    const base = resolve(`${this.path}`, specifier);
    const path = [base, `${base}.js`, `${base}.json`].find(isProtected);
    if (!path || loading.has(path)) return apply(load, this, [specifier]);
    if (!kept.has(path)) {
      if (!mayBeImported) delete cache[path];
      loading.add(path);
      try {
        kept.set(path, apply(load, this, [path]));
      } finally {
        loading.delete(path);
      }
      fixFunctions(Object(kept.get(path)));
    }
    return kept.get(path);
  }
  prototype.require = function (specifier) {
    if (isProtected(this.filename)) defineProperty(this, 'require', { value: guarded, ...FIXED });
    return apply(guarded, this, [specifier]);
  };
  freeze(prototype);
}

/** A script that knows the seal gets a console whose lines come from a function of that name. */
function offerConsole(seal) {
  const { Console } = console;
  const { [seal]: write } = { [seal]: (text) => process.stdout.write(text) };
  const value = (given) => given === seal && new Console({ write }, process.stderr);
  defineProperty(globalThis, 'looplab.console', { value });
}

function guard({ copies, files, builtins, seal }) {
  if (copies) reportCopies();
  if (!files.length) return;
  offerConsole(seal);
  fixModules(files.map((name) => `${__dirname}/${name}`));
  fixLanguage();
  builtins.forEach(fixBuiltin);
}
