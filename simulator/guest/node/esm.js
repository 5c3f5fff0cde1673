// ES modules. The engine links and evaluates them; anything else is imported through a small module made here.
import { nodeError } from '../core/codes.js';
import { blame, placeOf } from '../core/errors.js';
import { call, send } from '../core/host.js';
import {
  compileModule, evaluateModule, importMeta, namespace, PENDING, promiseResult, promiseState, REJECTED,
} from '../core/natives.js';
import { forgetRejections, hops, unseenThen } from '../core/promises.js';
import { compileEsModule } from '../core/sources.js';
import { here, unsupported } from '../core/stack.js';
import { hintAtModuleScope } from '../core/syntax_messages.js';
import { uncaught } from '../core/tasks.js';
import { builtin, refuseUnknownBuiltin } from './builtins.js';
import { folderOf, load } from './module.js';
import { isPackaged, resolvePackaged } from './packages.js';

const modules = { __proto__: null };
const settled = Promise.resolve();
const withResolvers = Promise.withResolvers.bind(Promise);
let mainEvaluation;
// How deep in a graph of imports the module being compiled is, and the deepest so far.
let [depth, deepest] = [0, 0];

const toUrl = (path) => (/^(node|data):/.test(path) ? path : `file://${encodeURI(path)}`);

/** The name of the module that an import means: a path, a `data:` URL, or `node:` and a name. */
export function resolveImport(specifier, parent) {
  if (builtin(specifier)) return specifier.startsWith('node:') ? specifier : `node:${specifier}`;
  refuseUnknownBuiltin(specifier);
  if (specifier.startsWith('data:')) return specifier;
  if (parent.startsWith('data:') && !specifier.startsWith('file:')) unsupported('a relative import in a data: URL');
  const wanted = decodeURIComponent(specifier.replace(/^file:\/\//, ''));
  const folder = parent.startsWith('/') ? folderOf(parent) : '/app';
  const path = call('module.resolve', wanted, folder, true) ?? resolvePackaged(wanted);
  if (path) return path;
  const what = /^[./]/.test(wanted) ? `module '${builtin('path').resolve(folder, wanted)}'` : `package '${wanted}'`;
  const error = nodeError(Error, 'ERR_MODULE_NOT_FOUND', `Cannot find ${what} imported from ${parent}`);
  blame(error, call('module.importLine', parent, specifier));
  throw error;
}

const decoded = (text, encoding) => builtin('buffer').Buffer.from(text, encoding).toString();

function wrapper(name, names, exports) {
  const bindings = names.filter((key) => key !== 'default').map((key, i) => [JSON.stringify(key), `v${i}`]);
  const source = `const all = import.meta.exports(); export default all;
    const { ${bindings.map(([key, local]) => `${key}: ${local}`)} } = all ?? {};
    export { ${bindings.map(([key, local]) => `${local} as ${key}`)} };`;
  const module = compileModule(source, name);
  importMeta(module).exports = exports;
  return module;
}

function compile(path, source, main) {
  let module;
  deepest = Math.max(deepest, ++depth);
  try {
    module = compileEsModule(source, path); // which loads what it imports
  } finally {
    depth--;
  }
  const resolve = (specifier) => toUrl(resolveImport(`${specifier}`, path));
  Object.assign(importMeta(module), { dirname: folderOf(path), filename: path, main, resolve, url: toUrl(path) });
  return module;
}

function sourceIn(url) {
  const found = /^data:(?:text|application)\/javascript(?:;charset=utf-?8)?(;base64)?,([^#]*)/i.exec(url);
  if (!found) unsupported('a data: URL that is not JavaScript');
  const text = found[2].replace(/[\t\n\r]/g, '').replace(/(?:%[\da-f]{2})+/gi, (bytes) => decoded(bytes.replaceAll('%', ''), 'hex'));
  return call('module.load', 'data:.mjs', found[1] ? decoded(text, 'base64') : text)[1];
}

export function loadModule(name) {
  if (name.startsWith('node:')) return (modules[name] ??= wrapper(name, Object.keys(builtin(name)), () => builtin(name)));
  if (name in modules) return modules[name];
  if (name.startsWith('data:')) return (modules[name] = compile(name, sourceIn(name), false));
  if (isPackaged(name)) return (modules[name] = wrapper(name, Object.getOwnPropertyNames(load(name)), () => load(name)));
  const { 0: format, 1: source } = call('module.load', name);
  if (format === 'module') return (modules[name] = compile(name, source, false));
  return (modules[name] = wrapper(name, format === 'json' ? [] : call('module.exports', name), () => load(name)));
}

function evaluate(module) {
  const evaluation = evaluateModule(module);
  // The engine runs each module as an async function, and nobody waits for the promise of that.
  if (promiseState(evaluation) === REJECTED) forgetRejections(promiseResult(evaluation), evaluation);
  return evaluation;
}

export function runMainModule(path, source) {
  mainEvaluation = evaluate((modules[path] = compile(path, source, true)));
  unseenThen(hops(3, mainEvaluation), undefined, (error) => {
    send('job.is', 'module', placeOf(error));
    uncaught(hintAtModuleScope(error), 'unhandledRejection');
  });
}

export const mainIsUnsettled = () => mainEvaluation !== undefined && promiseState(mainEvaluation) === PENDING;

export function requireModule(path) {
  const module = loadModule(path);
  const evaluation = evaluate(module);
  if (promiseState(evaluation) === PENDING) {
    const message = 'require() cannot be used on an ESM graph with top-level await. Use import() instead.';
    throw nodeError(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
  }
  if (promiseState(evaluation) === REJECTED) {
    forgetRejections(promiseResult(evaluation));
    throw promiseResult(evaluation);
  }
  return namespace(module);
}

/** `import()`, as written in the file at `parent`. It settles within the current drain, as many hops on as in Node. */
export const importer = (parent) => (specifier) => {
  const stack = here();
  const { promise, resolve, reject } = withResolvers();
  const after = (count, earlier, step) => unseenThen(hops(count, earlier), step, reject);
  const attempt = (step) => () => {
    send('job.is', 'import', stack);
    try {
      step();
    } catch (error) {
      reject(error);
    }
  };
  const link = attempt(() => {
    deepest = 0;
    const module = loadModule(resolveImport(`${specifier}`, `${parent}`));
    const run = attempt(() => after(4, evaluate(module), () => resolve(namespace(module))));
    after(2 * Math.max(0, deepest - 1), settled, run);
  });
  after(3, settled, link);
  return promise;
};
