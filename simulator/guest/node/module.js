// CommonJS, and starting a thread's main file. Python finds the files and tells their format.
import { invalidArgValue, validateString } from '../core/codes.js';
import { call } from '../core/host.js';
import { runBundle } from '../core/lazy.js';
import { compileBody } from '../core/sources.js';
import { commands, guarded } from '../core/tasks.js';
import { builtin, refuseUnknownBuiltin } from './builtins.js';
import { requireModule, runMainModule } from './esm.js';
import { MODULE_NAMES } from './gaps.js';
import { isPackaged, resolvePackaged } from './packages.js';
import process from './process.js';

const { apply } = Reflect;
const cache = { __proto__: null };
let main;

export const folderOf = (path) => path.slice(0, path.lastIndexOf('/')) || '/';

class Module {
  constructor(id, filename, parent) {
    this.id = id;
    this.path = folderOf(filename);
    this.exports = {};
    this.filename = filename;
    this.loaded = false;
    this.children = [];
    this.paths = [`${this.path}/node_modules`];
    Object.defineProperty(this, 'parent', { value: parent, writable: true });
    parent?.children.push(this);
  }

  require(specifier) {
    return builtin(specifier) ?? load(resolve(specifier, this), this);
  }
}

function resolve(specifier, parent) {
  validateString(specifier, 'id');
  if (!specifier) throw invalidArgValue('id', specifier, 'must be a non-empty string');
  if (builtin(specifier)) return specifier;
  refuseUnknownBuiltin(specifier);
  const path = call('module.resolve', specifier, parent ? `${parent.path}` : '/', false) ?? resolvePackaged(specifier);
  if (path) return path;
  const requireStack = [];
  for (let module = parent; module; module = module.parent) requireStack.push(module.filename);
  const trail = parent ? `\nRequire stack:\n- ${requireStack.join('\n- ')}` : '';
  throw Object.assign(new Error(`Cannot find module '${specifier}'${trail}`), { code: 'MODULE_NOT_FOUND', requireStack });
}

function makeRequire(module) {
  const require = (specifier) => module.require(specifier);
  return Object.assign(require, { resolve: (specifier) => resolve(specifier, module), main, cache });
}

const protectedCache = { __proto__: null };
const caches = { __proto__: null };

/** A protected file is kept out of `require.cache`, where a program could swap it for its own, or reset it. */
const cacheOf = (path) => (caches[path] ??= call('module.isProtected', `${path}`) ? protectedCache : cache);

function execute(module, { 0: format, 1: source }) {
  const { filename } = module;
  cacheOf(filename)[filename] = module;
  try {
    if (format === 'json') {
      module.exports = JSON.parse(source);
    } else if (format === 'module') {
      module.exports = requireModule(filename);
    } else {
      const variables = [module.exports, makeRequire(module), module, filename, module.path];
      if (format === 'packaged') runBundle(filename, variables);
      else apply(compileBody(source, filename), module.exports, variables);
    }
    module.loaded = true;
  } finally {
    if (!module.loaded) delete cacheOf(filename)[filename];
  }
  return module.exports;
}

/** A file's format and source. */
const read = (path, source) => (isPackaged(path) ? ['packaged'] : call('module.load', path, source));

export function load(path, parent) {
  return path in cacheOf(path) ? cacheOf(path)[path].exports : execute(new Module(path, path, parent), read(path));
}

/** Run a thread's first file, or the given source under that name. True if it is an ES module. */
export function runMain(specifier, source) {
  let isModule = false;
  guarded(() => {
    const path = source === undefined ? resolve(specifier) : specifier;
    const loaded = read(path, source);
    process.argv[1] = path;
    isModule = loaded[0] === 'module';
    if (isModule) runMainModule(path, loaded[1]);
    else execute((main = new Module('.', path, null)), loaded);
  }, []);
  return isModule;
}

commands.main = runMain;

export default Object.assign(Module, {
  Module,
  createRequire(from) {
    const path = decodeURIComponent(`${from}`.replace(/^file:\/\//, ''));
    return makeRequire(new Module(path, path));
  },
  isBuiltin: (name) => builtin(name) !== undefined,
  get builtinModules() {
    return MODULE_NAMES;
  },
});
