// node:util.
import { format, inspect } from './inspect.js';
import { callbackify, customPromisify, customPromisifyArgs, promisify } from './promisify.js';
import types from './types.js';

export { customPromisify, customPromisifyArgs, format, inspect, promisify };
export default { callbackify, format, inspect, promisify, types };
