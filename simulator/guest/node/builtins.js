// The modules that `require` and `import` know by name: all of Node's, whether we simulate them or not.
import { nodeError } from '../core/codes.js';
import { fillGaps, isFunctionModule, MODULE_NAMES, standIn } from './gaps.js';

const modules = { __proto__: null };
const loaders = { __proto__: null };
const known = { __proto__: null };
for (const name of MODULE_NAMES) known[name] = known[name.replace(/^(node:)?/, 'node:')] = name;

/** What a module lacks of Node's is added to it, as functions that stop the run. */
export function defineBuiltins(named) {
  for (const name of Object.keys(named)) modules[name] = fillGaps(name, named[name]);
}

/** The same for modules that are loaded only when required. Each value is a function that gives the exports. */
export function defineLazyBuiltins(named) {
  Object.assign(loaders, named);
}

const exportsOf = (name) => loaders[name]?.() ?? (isFunctionModule(name) ? standIn(name) : {});

/** The module's exports, or undefined if Node has no such module. */
export function builtin(specifier) {
  const name = typeof specifier === 'string' ? known[specifier] : undefined;
  return name && (modules[name] ??= fillGaps(name, exportsOf(name)));
}

/** For a specifier that `builtin` does not know. With the prefix, it cannot be a file or a package either. */
export function refuseUnknownBuiltin(specifier) {
  if (!specifier.startsWith('node:')) return;
  throw nodeError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${specifier}`);
}
