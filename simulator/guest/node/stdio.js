// The way out for text.
import { send } from '../core/host.js';
import { here } from '../core/stack.js';

const LONGEST = 2 ** 20 + 1; // just past the output limit

/** `stream` is 'stdout' or 'stderr'. A worker may give the `handle` of a callback, for when its parent has the text. */
export function print(stream, text, handle = 0) {
  send('write', stream, text.length > LONGEST ? text.slice(0, LONGEST) : text, here(), handle);
}
