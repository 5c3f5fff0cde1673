// Prints simulator/guest/node/names.json: the names that this Node has. Run it with Node 24, both outputs piped.
//
// A path is a module or `globalThis`, perhaps followed by properties. Its members are `name()` for a function,
// `name=true` for a flag and `name` for other data. A module that is itself a function has the member `()`.
const { builtinModules } = require('node:module');

/** Objects that we simulate in part, so that the rest of their methods must be listed too. */
const INNER = `
  async_hooks.AsyncLocalStorage.prototype async_hooks.AsyncResource.prototype buffer.Buffer.prototype
  crypto.KeyObject.prototype
  events.EventEmitterAsyncResource.prototype fs.Dirent.prototype fs.Stats.prototype
  globalThis.Atomics globalThis.Event.prototype globalThis.URL perf_hooks.performance process.stderr process.stdout
  worker_threads.BroadcastChannel.prototype worker_threads.MessagePort.prototype worker_threads.Worker.prototype
`.trim().split(/\s+/);

/** These depend on how Node was built or started. */
const VARYING = /^(process\.(mainModule|domain|moduleLoadList)|globalThis\.(local|session)Storage)$|\._/;

const isRoot = (object) => !object || object === Object.prototype || object === Function.prototype;

function methodNames(object) {
  if (isRoot(object)) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(object));
  const names = own.filter(([name, { value }]) => typeof value === 'function' && name !== 'constructor');
  return [...names.map(([name]) => name), ...methodNames(Object.getPrototypeOf(object))];
}

function members(path) {
  const [root, ...keys] = path.split('.');
  const object = keys.reduce((outer, key) => outer[key], root === 'globalThis' ? globalThis : require(root));
  const data = keys.length ? [] : object === globalThis ? Object.getOwnPropertyNames(object) : Object.keys(object);
  const names = [...new Set([...data, ...methodNames(object)])].filter((name) => !VARYING.test(`${path}.${name}`));
  const listed = names.sort().flatMap((name) => {
    const value = object[name];
    if (value === undefined || value === null) return [];
    return typeof value === 'function' ? `${name}()` : typeof value === 'boolean' ? `${name}=${value}` : name;
  });
  return typeof object === 'function' ? ['()', ...listed] : listed;
}

const paths = ['globalThis', ...builtinModules.filter((name) => !name.startsWith('_')), ...INNER].sort();
const entries = paths.map((path) => {
  const lines = members(path).join(' ').match(/\S.{0,110}(?= |$)/g) ?? [];
  return `  "${path}": [\n${lines.map((line) => `    "${line}"`).join(',\n')}\n  ]`;
});
console.log(`{\n${entries.join(',\n')}\n}`);
