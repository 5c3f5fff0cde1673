// process.env. Python holds the variables, because the pool reads one and workers can share them.
import { call, send } from '../core/host.js';

const lookUp = (name) => (typeof name === 'string' ? (call('env.get', name) ?? undefined) : undefined);

export const env = new Proxy(
  {},
  {
    get: (target, name) => lookUp(name) ?? target[name],
    has: (target, name) => lookUp(name) !== undefined,
    ownKeys: () => call('env.names'),
    getOwnPropertyDescriptor(target, name) {
      const value = lookUp(name);
      return value === undefined ? undefined : { value, writable: true, enumerable: true, configurable: true };
    },
    set(target, name, value) {
      send('env.set', `${name}`, `${value}`);
      return true;
    },
    defineProperty(target, name, { value }) {
      return this.set(target, name, value);
    },
    deleteProperty(target, name) {
      if (typeof name === 'string') send('env.set', name, null);
      return true;
    },
  },
);
