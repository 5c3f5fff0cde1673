// Bundles the guest's bindings into one function of the natives, and puts the engine beside it.
import { copyFile, readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const output = process.argv[2];
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The bundle keeps its own references to these, so that a program may replace the globals. */
const KEPT = 'Array, JSON, Map, Math, Number, Object, Promise, Reflect, RegExp, Set, String, Symbol, WeakMap, WeakSet';

/** The npm ports were made for browsers. Where they guess at what only an engine knows, ports/ answers instead. */
const ports = {
  name: 'ports',
  setup(bundler) {
    bundler.onResolve({ filter: /^(tr46|\.\/encoding)$/ }, ({ importer }) =>
      importer.includes('whatwg-url') ? { path: here('ports/whatwg_url.js') } : undefined,
    );
    bundler.onLoad({ filter: /node-inspect-extracted.dist.inspect\.js$/ }, async ({ path }) => {
      const [source, cache] = [await readFile(path, 'utf8'), 'e={};return function r(n)'];
      if (!source.includes(cache)) throw new Error('node-inspect-extracted has changed: see ports/inspect.js.');
      const ours = `require(${JSON.stringify(here('ports/inspect.js'))}).default`;
      return { contents: source.replace(cache, cache.replace('{}', ours)) };
    });
  },
};

await build({
  entryPoints: [here('main.js')],
  outfile: `${output}/guest.js`,
  bundle: true,
  format: 'iife',
  globalName: 'guest',
  platform: 'neutral',
  mainFields: ['module', 'main'],
  plugins: [ports],
  minify: true, // the engine keeps each function's text, in the snapshot that every run copies
  keepNames: true, // programs print them
  banner: { js: `(function (NATIVES) {"use strict"; const { ${KEPT} } = globalThis; try {` },
  footer: { js: 'return guest.hook; } catch (error) { NATIVES[0](`${error}\\n${error.stack}`); } })' },
  logLevel: 'error',
});
await copyFile(here('../../node_modules/quickjs-wasi/quickjs.wasm'), `${output}/quickjs.wasm`);
