// What readable-stream uses of `process`. A program that replaces process.nextTick does not reach Node's streams.
import { queueTick } from '../node/ticks.js';

export { stderr, stdout } from '../node/standard_streams.js';

export const nextTick = (callback, ...values) => queueTick('stream', callback, values);
