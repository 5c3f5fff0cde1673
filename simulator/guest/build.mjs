// Bundles the guest's JavaScript, and puts the engine beside it.
//
// guest.js is main.js as one function of the natives. It is in the snapshot that every run copies, so big things
// go in lazy.json instead, which holds bundles by name that are loaded only when a program needs them:
// - `import load from 'lazy:./big.js'` makes a bundle of big.js, and `load()` gives its exports. A lazy bundle imports
//   the main bundle's files, and the entry files of other lazy bundles, in the usual way.
// - Each file of an npm package that node/packages.json lists is a bundle.
import { copyFile, writeFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import packages from './node/packages.json' with { type: 'json' };
import { ports } from './ports/plugin.mjs';

const output = process.argv[2];
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const nameOf = (path) => relative(here('.'), path).replaceAll(sep, '/');

/** Our bundles keep their own references to these, so that a program may replace the globals. */
const KEPT = 'Array, JSON, Map, Math, Number, Object, Promise, Reflect, RegExp, Set, String, Symbol, WeakMap, WeakSet';

/** The entry files of lazy bundles, and the main bundle's files that they import. */
const [entries, shared] = [new Set(), new Set()];

const lazyImports = {
  name: 'lazy imports',
  setup(bundler) {
    bundler.onResolve({ filter: /^lazy:/ }, ({ path, resolveDir }) => {
      const name = nameOf(join(resolveDir, path.slice('lazy:'.length)));
      entries.add(name);
      return { path: name, namespace: 'lazy' };
    });
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `import { loadBundle } from './core/lazy.js'; export default () => loadBundle('${path}');`,
      resolveDir: here('.'),
    }));
  },
};

/** Leave the files that belong to other bundles to the `require` of core/lazy.js. */
const borrowing = (mainFiles) => ({
  name: 'borrowing',
  setup(bundler) {
    bundler.onResolve({ filter: /^[./].*\.js$/ }, ({ kind, path, resolveDir }) => {
      const name = nameOf(path.startsWith('.') ? join(resolveDir, path) : path);
      if (mainFiles.includes(name)) shared.add(name);
      return kind !== 'entry-point' && (shared.has(name) || entries.has(name)) ? { path: name, external: true } : null;
    });
  },
});

async function bundle(options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: here('.'),
    bundle: true,
    write: false,
    metafile: true,
    platform: 'neutral',
    mainFields: ['module', 'main'],
    minifyWhitespace: true,
    keepNames: true, // programs print them
    logLevel: 'error',
    ...options,
  });
  return { code: outputFiles[0].text, files: Object.keys(metafile.inputs).filter((file) => !file.startsWith('lazy:')) };
}

async function mainBundle() {
  const contents = `export { hook } from './main.js'; import { share } from './core/lazy.js';
    ${[...shared].map((name, i) => `import * as m${i} from './${name}'; share('${name}', m${i});`).join('\n')}
    share('kept', { ${KEPT} });`;
  const { code, files } = await bundle({
    stdin: { contents, resolveDir: here('.') },
    format: 'iife',
    globalName: 'guest',
    plugins: [ports, lazyImports],
  });
  const report = 'NATIVES[0](`${error}\\n${error.stack}`);';
  const body = `const { ${KEPT} } = globalThis; try {${code} return guest.hook; } catch (error) { ${report} }`;
  return { code: `(function (NATIVES) {"use strict"; ${body} })`, files };
}

const asCommonJs = (code) => `(function (exports, require, module, __filename, __dirname) {${code}\n})`;

async function lazyBundles(mainFiles) {
  const [bundles, owners] = [{}, {}];
  for (const name of entries) {
    const plugins = [ports, lazyImports, borrowing(mainFiles)];
    const { code, files } = await bundle({ entryPoints: [here(name)], format: 'cjs', plugins });
    for (const file of files) {
      if (owners[file]) throw new Error(`${file} is in both ${owners[file]} and ${name}: import it from one of them.`);
      owners[file] = name;
    }
    // This flag of esbuild's would make all of a borrowed file's exports its default one.
    const body = code.replaceAll('.js"),1)', '.js"))');
    bundles[name] = asCommonJs(`"use strict"; const { ${KEPT} } = require('kept'); ${body}`);
  }
  return bundles;
}

async function packageBundles() {
  const bundles = {};
  const paths = Object.entries(packages).flatMap(([name, all]) => all.map((file) => `/node_modules/${name}/${file}`));
  const apart = (bundler) =>
    bundler.onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
      const listed = paths.find((one) => `../..${one}` === nameOf(join(resolveDir, path)).replace(/(\.js)?$/, '.js'));
      return listed ? { path: listed, external: true } : null;
    });
  const options = { format: 'cjs', platform: 'node', mainFields: ['main'], plugins: [{ name: 'apart', setup: apart }] };
  for (const path of paths) {
    const { code } = await bundle({ entryPoints: [here(`../..${path}`)], external: ['@napi-rs/*'], ...options });
    bundles[path] = asCommonJs(code);
  }
  return bundles;
}

// The first pass finds the main bundle's files. Only after the lazy bundles is it known which of them to share.
const lazy = { ...(await lazyBundles((await mainBundle()).files)), ...(await packageBundles()) };
await writeFile(`${output}/lazy.json`, JSON.stringify(lazy));
await writeFile(`${output}/guest.js`, (await mainBundle()).code);
await copyFile(here('../../node_modules/quickjs-wasi/quickjs.wasm'), `${output}/quickjs.wasm`);
