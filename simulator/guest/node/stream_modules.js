// The modules that are built on streams. All are loaded only when required.
import loadReadline from 'lazy:./readline.js';
import loadStream from 'lazy:./stream.js';
import loadConsumers from 'lazy:./stream_consumers.js';
import loadWeb from 'lazy:./web_streams.js';
import { defineLazily } from '../core/lazy.js';
import { defineLazyBuiltins } from './builtins.js';
import names from './names.json';
import './stream_buffers.js';

defineLazyBuiltins({
  readline: () => loadReadline().default,
  'readline/promises': () => loadReadline().default.promises,
  stream: () => loadStream().default,
  'stream/consumers': () => loadConsumers().default,
  'stream/promises': () => loadStream().default.promises,
  'stream/web': () => loadWeb().default,
});

for (const name of names['stream/web'].join(' ').match(/\w+/g)) {
  defineLazily(globalThis, name, () => loadWeb().default[name]);
}
