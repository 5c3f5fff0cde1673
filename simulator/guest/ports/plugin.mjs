import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { STREAM_PATCHES } from './stream_patches.mjs';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** What readable-stream requires, and the file that it gets instead. */
const FOR_STREAMS = {
  '../shims/process': 'stream_process.js',
  'abort-controller': '../node/abort.js',
  async_hooks: '../node/async_hooks.js',
  buffer: '../node/buffer.js',
  buffers: '../node/stream_buffers.js',
  events: 'stream_events.cjs',
  'string_decoder/': 'stream_decoder.cjs',
};

async function patchedStreams(path) {
  let source = (await readFile(path, 'utf8')).replace(/^ *\/\/.*\n/gm, '');
  for (const [old, replacement] of STREAM_PATCHES[basename(path)] ?? []) {
    const before = source;
    source = source.replace(old, replacement);
    if (source === before) throw new Error(`readable-stream has changed: ${basename(path)} has no ${old}.`);
  }
  return `'use strict'; const buffers = require('buffers'); ${source}`;
}

/** The npm ports were made for browsers. Where they guess at what only an engine knows, this folder answers instead. */
export const ports = {
  name: 'ports',
  setup(bundler) {
    bundler.onResolve({ filter: /^(tr46|\.\/encoding)$/ }, ({ importer }) =>
      importer.includes('whatwg-url') ? { path: here('whatwg_url.js') } : undefined,
    );
    bundler.onResolve({ filter: /^node:(path|querystring)$/ }, () => ({ path: here('legacy_url.js') }));
    bundler.onResolve({ filter: /./ }, ({ importer, path }) => {
      if (!importer.includes('readable-stream')) return undefined;
      const ours = path.endsWith('ours/errors') ? 'stream_errors.js' : FOR_STREAMS[path];
      return ours && bundler.resolve(here(ours), { kind: 'require-call', resolveDir: here('.') });
    });
    bundler.onLoad({ filter: /readable-stream.lib.internal.streams/ }, async ({ path }) => ({
      contents: await patchedStreams(path),
    }));
    bundler.onLoad({ filter: /node-inspect-extracted.dist.inspect\.js$/ }, async ({ path }) => {
      const [source, cache] = [await readFile(path, 'utf8'), 'e={};return function r(n)'];
      if (!source.includes(cache)) throw new Error('node-inspect-extracted has changed: see ports/inspect.js.');
      const ours = `require(${JSON.stringify(here('inspect.js'))}).default`;
      return { contents: source.replace(cache, cache.replace('{}', ours)) };
    });
  },
};
