// The way out for text.
import { send } from '../core/host.js';
import { here } from '../core/stack.js';

const LONGEST = 2 ** 20 + 1; // just past the output limit

/** `stream` is 'stdout' or 'stderr'. */
export function print(stream, text) {
  send('write', stream, text.length > LONGEST ? text.slice(0, LONGEST) : text, here());
}
