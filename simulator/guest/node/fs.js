// node:fs, in its callback and sync forms.
import loadStreams from 'lazy:./fs_streams.js';
import { validateFunction } from '../core/codes.js';
import { lazyClass } from '../core/lazy.js';
import { existsPlan, plans } from './fs_plans.js';
import promises from './fs_promises.js';
import { constants, Dirent, Stats } from './fs_stats.js';
import { runSync, runWithCallback } from './pool_calls.js';
import { customPromisify, customPromisifyArgs } from './promisify.js';

const COUNTS = { __proto__: null, read: 'bytesRead', write: 'bytesWritten' };

const fs = { constants, promises, Dirent, Stats };

const named = (name, action) => Object.defineProperty(action, 'name', { value: name });

for (const [name, toPlan] of Object.entries(plans)) {
  const counts = name in COUNTS;
  fs[name] = named(name, (...values) => {
    while (values.length > toPlan.length && values.at(-1) === undefined) values.pop();
    const callback = values.length > toPlan.length || typeof values.at(-1) === 'function' ? values.pop() : undefined;
    validateFunction(callback, 'cb');
    runWithCallback(toPlan(...values), callback, counts ? (both) => both : undefined);
  });
  if (counts) Object.defineProperty(fs[name], customPromisifyArgs, { value: [COUNTS[name], 'buffer'] });

  fs[`${name}Sync`] = named(`${name}Sync`, (...values) => {
    const result = runSync({ ...toPlan(...values), signal: undefined });
    return counts ? result[0] : result;
  });
}

for (const name of ['statSync', 'lstatSync']) {
  const strict = fs[name];
  fs[name] = named(name, (path, options) => {
    try {
      return strict(path, options);
    } catch (error) {
      if (options?.throwIfNoEntry === false && (error.code === 'ENOENT' || error.code === 'ENOTDIR')) return undefined;
      throw error;
    }
  });
}

for (const name of ['ReadStream', 'WriteStream']) {
  fs[name] = fs[`File${name}`] = lazyClass(() => loadStreams()[name]);
  fs[`create${name}`] = named(`create${name}`, (path, options) => new (loadStreams()[name])(path, options));
}

const { close } = fs;

function rethrow(error) {
  if (error) throw error;
}

Object.assign(fs, {
  close: (fd, callback = rethrow) => close(fd, callback),

  exists(path, callback) {
    validateFunction(callback, 'cb');
    let plan;
    try {
      plan = existsPlan(path);
    } catch {
      return callback(false);
    }
    return runWithCallback(plan, (error) => callback(!error));
  },

  existsSync(path) {
    try {
      runSync(existsPlan(path));
      return true;
    } catch {
      return false;
    }
  },
});

const { exists } = fs;
Object.defineProperty(exists, customPromisify, { value: (path) => new Promise((resolve) => exists(path, resolve)) });

export default fs;
