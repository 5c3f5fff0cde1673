// The modules that are built on streams. All are loaded only when required.
import loadStream from 'lazy:./stream.js';
import loadConsumers from 'lazy:./stream_consumers.js';
import { defineLazyBuiltins } from './builtins.js';

defineLazyBuiltins({
  stream: () => loadStream().default,
  'stream/consumers': () => loadConsumers().default,
  'stream/promises': () => loadStream().default.promises,
});
