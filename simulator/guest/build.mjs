// Bundles the guest's bindings into one function of the natives, and puts the engine beside it.
import { copyFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const output = process.argv[2];
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

await build({
  entryPoints: [here('main.js')],
  outfile: `${output}/guest.js`,
  bundle: true,
  format: 'iife',
  globalName: 'guest',
  platform: 'neutral',
  mainFields: ['module', 'main'],
  alias: { 'node:async_hooks': here('node/async_hooks.js') },
  minifyWhitespace: true,
  banner: { js: '(function (NATIVES) {"use strict"; try {' },
  footer: { js: 'return guest.hook; } catch (error) { NATIVES[0](`${error}\\n${error.stack}`); } })' },
  logLevel: 'error',
});
await copyFile(here('../../node_modules/quickjs-wasi/quickjs.wasm'), `${output}/quickjs.wasm`);
