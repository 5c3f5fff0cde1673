// AsyncLocalStorage and AsyncResource. The context is a Map from storages to stores, replaced on each change.
import { validateFunction } from '../core/codes.js';
import { context, setContext } from '../core/context.js';

function within(value, callback, self, values) {
  const before = context;
  setContext(value);
  try {
    return Reflect.apply(callback, self, values);
  } finally {
    setContext(before);
  }
}

let lastId = 1;

export class AsyncResource {
  #context = context;
  #id = ++lastId;

  runInAsyncScope(callback, self, ...values) {
    return within(this.#context, callback, self, values);
  }

  bind(callback, self) {
    validateFunction(callback, 'fn');
    const saved = this.#context;
    const bound = function (...values) {
      return within(saved, callback, self ?? this, values);
    };
    return Object.defineProperty(bound, 'length', { value: callback.length });
  }

  static bind(callback, type, self) {
    return new AsyncResource().bind(callback, self);
  }

  asyncId() {
    return this.#id;
  }

  emitDestroy() {
    return this;
  }
}

class AsyncLocalStorage {
  #name;
  #defaultValue;

  constructor({ name = '', defaultValue } = {}) {
    this.#name = `${name}`;
    this.#defaultValue = defaultValue;
  }

  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncResource.bind((callback, ...values) => callback(...values));
  }

  get name() {
    return this.#name;
  }

  getStore() {
    return context?.has(this) ? context.get(this) : this.#defaultValue;
  }

  enterWith(store) {
    setContext(new Map(context).set(this, store));
  }

  run(store, callback, ...values) {
    const before = this.getStore();
    this.enterWith(store);
    try {
      return Reflect.apply(callback, null, values);
    } finally {
      this.enterWith(before);
    }
  }

  exit(callback, ...values) {
    return this.run(undefined, callback, ...values);
  }

  disable() {
    context?.delete(this);
  }
}

export default { AsyncLocalStorage, AsyncResource };
